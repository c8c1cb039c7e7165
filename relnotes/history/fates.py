"""What became of each change of a range in which something was picked, undone or landed twice."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from relnotes.history.chains import Line
from relnotes.history.diffs import Diffs
from relnotes.history.folding import joined
from relnotes.history.identity import Identity, Step, identities
from relnotes.history.standing import Standing, standings
from relnotes.model.history import SHORT_SHA, Corrections, Harvest, Status, Trace


def with_fates(
    ours: Line, theirs: Line, harvest: Harvest, diffs: Diffs, baseline: str, corrections: Corrections
) -> tuple[list[Trace], set[int]]:
    """Our traces, each with its status; and the places in `theirs` of the changes that we have no part in."""
    everything = identities(ours, theirs, harvest.fingerprints)
    changes = [change for change in everything if change.ours]
    ruled = {*corrections.originals, *corrections.reverts}
    stories = _stories(ours)
    settled: dict[int, Trace | None] = {}
    for change, standing in zip(
        changes, standings(changes, ours, theirs, harvest, diffs, ruled), strict=True
    ):
        shipped = _why_shipped(change, standing, baseline, corrections)
        for place, trace in _fates(change, standing, shipped, stories):
            # A revert of several changes is announced if it takes any one of them from users.
            if not (earlier := settled.get(place)) or earlier.status != "listed":
                settled[place] = trace
    unmatched = {step.place for change in everything if not change.ours for step in change.theirs}
    return [trace for _, trace in sorted(settled.items()) if trace], unmatched


def _why_shipped(change: Identity, standing: Standing, baseline: str, corrections: Corrections) -> str | None:
    names = (
        (name for step in reversed(change.ours) for name in step.trace.names) if corrections.shipped else ()
    )
    ruling = next((corrections.shipped[name] for name in names if name in corrections.shipped), None)
    if ruling is not None:
        return f"already in {baseline}, says the curation file" if ruling else None
    return f"already in {baseline} as {standing.holder.landing.name}" if standing.holder else None


def _stories(line: Line) -> dict[int, str]:
    """What each change that undoes another, or is undone, did."""
    stories = {}
    for chain in (chain for chain in line.chains if chain.members[1:]):
        names = [line.traces[place].landing.name for place in chain.members]
        for step, place in enumerate(chain.members):
            is_revert = line.traces[place].is_revert
            did = f"reverts {names[step - 1]}" if is_revert else f"re-lands what {names[step - 1]} reverted"
            if step + 1 == len(names):
                stories[place] = did
            elif is_revert:
                stories[place] = f"{did + ', then ' if step else ''}undone by {names[step + 1]}"
            else:
                stories[place] = f"reverted by {names[step + 1]}"
    return stories


def _fates(
    change: Identity, standing: Standing, shipped: str | None, stories: Mapping[int, str]
) -> Iterator[tuple[int, Trace | None]]:
    """A change's status follows from where it is in force. None stands for a trace that joined another."""
    steps = change.ours
    latest = list(takewhile(lambda step: step.applies == standing.at_head, reversed(steps)))[::-1]
    groups: list[tuple[Sequence[Step], Status, str]] = []
    if standing.at_head:
        kept = latest or [step for step in steps if step.applies][-1:]
        story = (
            stories.get(kept[0].place, "")
            if latest
            else f"still there, despite {steps[-1].trace.landing.name}"
        )
        groups.append((kept, "shipped", shipped) if shipped else (kept, "listed", story))
    elif shipped:
        # Users of the baseline have the change, so for them its revert is news.
        groups.append((list(takewhile(lambda step: step.applies, steps)), "shipped", shipped))
        if latest:
            groups.append(
                (latest, "listed", f"{stories.get(latest[0].place, 'undoes it')}, which is {shipped}")
            )
    fates: dict[int, Trace | None] = {}
    for group, status, reason in groups:
        doubt = _doubt(change, standing, reason) if status == "shipped" else None
        main = joined([step.trace for step in group])
        fates.update((step.place, None) for step in group)
        fates[group[0].place] = main._replace(status=status, reason=reason, doubt=doubt or main.doubt)
    for step in steps:
        if step.place not in fates:
            fates[step.place] = _reverted(step, change, standing, stories)
    yield from fates.items()


def _doubt(change: Identity, standing: Standing, reason: str) -> str | None:
    if standing.holder and standing.holder.doubt:
        return standing.holder.doubt
    name = change.ours[0].trace.landing.name
    return (
        f"{name} is taken to be {reason}, but that release's files cannot confirm it"
        if standing.unsure
        else None
    )


def _reverted(step: Step, change: Identity, standing: Standing, stories: Mapping[int, str]) -> Trace:
    last, story = change.ours[-1], stories.get(step.place)
    if step is last and step.applies != standing.at_head:
        if standing.dropped_by:
            why = f"left out by the merge {standing.dropped_by[:SHORT_SHA]}, which changed none of its files"
        else:
            why = f"{story}, but a merge undid that" if story else "undone by a merge"
        return step.trace._replace(status="reverted", reason=why)
    opposed = [other for other in change.ours if other.applies != step.applies] or [last]
    other = next((later for later in opposed if later.place > step.place), opposed[-1] if story else last)
    why = story or f"reverted by {other.trace.landing.name}"
    return step.trace._replace(status="reverted", reason=why, cancelled_with=other.trace.landing)
