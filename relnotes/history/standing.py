"""Whether each change is in force at the two ends of a range. The trees decide; failing them, the messages."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from relnotes.history.chains import Line
from relnotes.history.diffs import NEARLY_ALL, Diffs, beside
from relnotes.history.identity import Identity, Step
from relnotes.history.trees import Answer, Question, holds
from relnotes.model.diffs import Edits, undone
from relnotes.model.history import Harvest, Landing, Trace


class Standing(NamedTuple):
    at_head: bool
    holder: Trace | None = None
    """What has it in the baseline; None if the baseline lacks it."""
    dropped_by: str | None = None
    """The merge that reached it and took nothing from it."""
    unsure: bool = False
    """Whether neither the baseline's tree nor the two diffs could confirm the holder."""


class _Bypass(NamedTuple):
    """A merge that brought a landing in, and left its files alone."""

    merge: str
    is_empty: bool
    """Whether it changed no file at all, as with `-s ours`."""


class _Look(NamedTuple):
    """What to ask one tree about one change."""

    versions: Sequence[Question]
    undoing: Sequence[Question]

    def answer(self, answers: Mapping[Question, Answer]) -> Answer:
        """A tree holds a change if it holds any version of it, unless it seems to hold its undoing too."""
        said = [answers[question] for question in self.versions]
        if True in said:
            return None if any(answers[question] for question in self.undoing) else True
        return False if said and None not in said else None


_NO_LOOK = _Look((), ())


def standings(
    changes: Sequence[Identity],
    ours: Line,
    theirs: Line,
    harvest: Harvest,
    diffs: Diffs,
    ruled: Collection[str],
) -> list[Standing]:
    """A person's rulings, on the changes named in `ruled`, outrank the trees."""
    bypassed = _bypassed((*harvest.landed, *harvest.baseline), diffs)
    last_touch = {edit.path: place for place, trace in enumerate(ours.traces) for edit in trace.edits}
    unlinked, merged = _unlinked_holders(changes, theirs, diffs), merged_back(harvest)
    merged_away = _merged_away(changes, harvest.landed, merged, diffs)

    def is_in_doubt_at_head(change: Identity) -> bool:
        last = change.ours[-1]
        # Once a later change has touched its files, the head speaks of that one as much as of this.
        files = (edit.path for edit in diffs.core(change.ours[0].trace.edits))
        is_last = all(last_touch.get(path, 0) <= last.place for path in files)
        bypass = bypassed.get(last.trace.landing.sha)
        return (
            _is_contested(change, merged)
            or (len(change.ours) > 1 and is_last)
            or (bypass is not None and (is_last or bypass.is_empty))
        )

    def looks(place: int, change: Identity) -> tuple[_Look, _Look]:
        """At the head, and at the baseline."""
        steps = (*change.ours, *change.theirs)
        if ruled and any(name in ruled for step in steps for name in step.trace.names):
            return _NO_LOOK, _NO_LOOK
        versions = _applying(change.theirs) or (change.ours[:1] if place in unlinked else [])
        return (
            _look(harvest.head, _applying(change.ours), change.ours)
            if is_in_doubt_at_head(change)
            else _NO_LOOK,
            _look(harvest.base, versions, change.theirs),
        )

    asked = [looks(place, change) for place, change in enumerate(changes)]
    answers = holds(diffs, {q for pair in asked for look in pair for q in (*look.versions, *look.undoing)})
    # A pick that nothing reverted, and whose lines are gone, may have been superseded on both branches.
    faded = {
        place: _look(harvest.head, change.ours[:1], ())
        for place, (change, (_, of_base)) in enumerate(zip(changes, asked, strict=True))
        if of_base.answer(answers) is False
        and _told(change.theirs, bypassed)
        and all(step.applies and not step.trace.doubt for step in change.theirs)
    }
    answers |= holds(diffs, {question for look in faded.values() for question in look.versions})
    found = []
    for place, (change, (of_head, of_base)) in enumerate(zip(changes, asked, strict=True)):
        at_head = of_head.answer(answers)
        at_base = None if place in faded and not faded[place].answer(answers) else of_base.answer(answers)
        if at_head is None:
            at_head = _told(change.ours, bypassed) and place not in merged_away
        is_held = _told(change.theirs, bypassed) if at_base is None else at_base
        holders = (step.trace for step in reversed(change.theirs) if step.applies)
        last = change.ours[-1]
        bypass = None if at_head else bypassed.get(last.trace.landing.sha)
        found.append(
            Standing(
                at_head,
                holder=next(holders, unlinked.get(place)) if is_held else None,
                dropped_by=bypass.merge if bypass and (bypass.is_empty or last.applies) else None,
                unsure=is_held and at_base is None and any(diffs.core(q.edits) for q in of_base.versions),
            )
        )
    return _without_needless_doubt(found, changes, diffs)


def _without_needless_doubt(
    found: list[Standing], changes: Sequence[Identity], diffs: Diffs
) -> list[Standing]:
    """A pick with the change's own lines was released, even if the baseline's branch then rewrote them."""
    pairs = {
        place: (diffs.core(changes[place].ours[0].trace.edits), diffs.core(standing.holder.edits))
        for place, standing in enumerate(found)
        if standing.unsure and standing.holder
    }
    diffs.read(edit for pair in pairs.values() for edits in pair for edit in edits)
    for place, (ours, theirs) in pairs.items():
        if diffs.are_akin(ours, theirs):
            found[place] = found[place]._replace(unsure=False)
    return found


def _is_contested(change: Identity, merged: Collection[str]) -> bool:
    """Whether the two lines disagreed about it, and a merge chose between them."""
    return any(s.applies != change.ours[-1].applies and s.trace.landing.sha in merged for s in change.theirs)


def _merged_away(
    changes: Sequence[Identity], landed: Sequence[Landing], merged: Collection[str], diffs: Diffs
) -> set[int]:
    """The places of the changes whose lines were taken out by a merge that brought their revert."""
    merges = [each.sha for each in landed if any(sha in merged for sha in each.commits[0].parents[1:])]
    order = {each.sha: at for at, each in enumerate(landed)}
    pairs = []
    for place, change in enumerate(changes if merges else ()):
        if change.ours[-1].applies and _is_contested(change, merged):
            last = change.ours[-1].trace
            edits, later = (
                diffs.core(last.edits),
                (sha for sha in merges if order[sha] > order[last.landing.sha]),
            )
            pairs += [(place, edits, beside(diffs.of_commit(sha), edits)) for sha in later]
    diffs.read(edit for _, edits, others in pairs for edit in (*edits, *others))
    return {place for place, edits, others in pairs if diffs.overlap(undone(edits), others) >= NEARLY_ALL}


def _applying(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.applies]


def _look(sha: str | None, versions: Sequence[Step], side: Sequence[Step]) -> _Look:
    """`side` is all that happened to the change on the way to that tree."""

    def about(steps: Sequence[Step]) -> list[Question]:
        return [Question(sha, step.trace.edits) for step in steps if step.trace.edits] if sha else []

    asked = about(versions)
    return _Look(asked, about([step for step in side[-1:] if not step.applies])) if asked else _NO_LOOK


def _told(steps: Sequence[Step], bypassed: Mapping[str, _Bypass]) -> bool:
    """What the messages say: the last step stands, unless a merge that changed no file brought it."""
    for step in reversed(steps):
        bypass = bypassed.get(step.trace.landing.sha)
        if not (bypass and bypass.is_empty):
            return step.applies
    return False


def _bypassed(landings: Sequence[Landing], diffs: Diffs) -> dict[str, _Bypass]:
    """By the sha of the landing that was brought in."""
    found = {}
    for landing in landings:
        merge, brought = (
            (landing.sha, landing.nested) if landing.nested else (landing.arrived_by, (landing.sha,))
        )
        if not merge or not diffs.knows(merge):
            continue
        changed = {edit.path for edit in diffs.of_commit(merge)}
        for sha in brought:
            edits = diffs.core(diffs.of_commit(sha)) if changed else diffs.of_commit(sha)
            if edits and changed.isdisjoint(edit.path for edit in edits):
                found[sha] = _Bypass(merge, is_empty=not changed)
    return found


def _unlinked_holders(changes: Sequence[Identity], theirs: Line, diffs: Diffs) -> dict[int, Trace]:
    """By place, the changes that the baseline's branch may have made too, in parts or with no word of it."""
    touching: dict[str, list[Trace]] = defaultdict(list)
    parts = {trace.source.sha: trace for trace in theirs.traces if trace.partial and trace.source}
    for trace in theirs.traces:
        for edit in trace.edits:
            touching[edit.path].append(trace)

    def same_files(trace: Trace, edits: Edits) -> Edits:
        paths = {edit.path for edit in edits}
        return tuple(edit for edit in trace.edits if edit.path in paths)

    found: dict[int, Trace] = {}
    suspects: dict[int, tuple[Edits, list[Trace]]] = {}
    for place, change in enumerate(changes if touching else ()):
        first = change.ours[0].trace
        if change.theirs or not diffs.core(first.edits):
            continue
        if first.landing.sha in parts:
            found[place] = parts[first.landing.sha]
        elif all(edit.path in touching for edit in diffs.core(first.edits)):
            edits = diffs.substance(first.edits)
            others = {id(trace): trace for edit in edits for trace in touching.get(edit.path, ())}
            # Another change's pick does not release some tests or docs that came along, nor an earlier attempt.
            is_aside = not change.ours[-1].applies or all(diffs.is_support(edit.path) for edit in edits)
            suspects[place] = (edits, [trace for trace in others.values() if not (is_aside and trace.source)])
    diffs.read(
        edit
        for edits, others in suspects.values()
        for edit in (*edits, *(edit for other in others for edit in same_files(other, edits)))
    )
    for place, (edits, traces) in suspects.items():
        if diffs.overlap(edits, tuple(e for trace in traces for e in same_files(trace, edits))) >= NEARLY_ALL:
            found[place] = max(traces, key=lambda trace: diffs.overlap(edits, trace.edits))
    return found


def merged_back(harvest: Harvest) -> set[str]:
    """The commits of the baseline's branch that the head reaches too."""
    held = {commit.sha: commit for landing in harvest.baseline for commit in landing.commits}
    pending = [
        parent for landing in harvest.landed for commit in landing.commits for parent in commit.parents
    ]
    reached = set()
    while pending:
        if commit := held.pop(pending.pop(), None):
            reached.add(commit.sha)
            pending += commit.parents
    return reached
