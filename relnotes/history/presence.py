"""Whether a release holds one given pull request, however long ago it landed.

`reconcile` decides, as it does for the notes. It is shown only the landings that `relatives` picks, so
that asking about a hundred releases costs little more than asking about one.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from relnotes.history.diffs import Diffs
from relnotes.history.reconcile import reconcile
from relnotes.history.spellings import Spellings
from relnotes.history.trees import Question, holds
from relnotes.model.diffs import Edits
from relnotes.model.history import Corrections, Delta, Harvest, Landing, Trace


@dataclass(frozen=True, slots=True)
class Presence:
    held: bool = False
    via: str | None = None
    """The landing that brought it, where that is known."""
    undone: str | None = None
    """Why a change that landed is not in force."""
    versions: tuple[Edits, ...] = ()
    """What each of its landings in this release changed."""
    reverted: Trace | None = None
    """Its last landing, where a revert or a merge undid that. Lines that were only rewritten have none."""


def presence(
    number: int, fix: Landing, sides: Harvest, spellings: Spellings, corrections: Corrections
) -> Presence:
    """`sides.landed` is what the release reaches, and `sides.upstream` what it does not."""
    traces = reconcile(sides, spellings, "", corrections)
    known = [trace for trace in traces if number in trace.numbers_ever]
    # What came before is left out: a fix that is itself a revert would cancel against its target.
    firsts = {landing.sha for trace in known for landing in (trace.landing, *trace.repeats)}
    start = next((place for place, landing in enumerate(sides.landed) if landing.sha in firsts), 0)
    question = sides._replace(landed=(fix,), baseline=sides.landed[start:])
    answers = [e for e in reconcile(question, spellings, "", corrections) if number in e.numbers]
    versions = tuple(trace.edits for trace in known if trace.edits and not trace.partial)
    if answers and all(answer.status == "shipped" for answer in answers):
        return Presence(held=True, via=known[-1].landing.name if known else None, versions=versions)
    reverted = next((trace for trace in reversed(known) if trace.status == "reverted"), None)
    return Presence(undone=reverted.reason if reverted else None, versions=versions, reverted=reverted)


def seen_in_trees(
    told: Mapping[tuple[int, str], Presence],
    diffs: Diffs,
    touching: Mapping[str, Delta],
    reaches: Callable[[str, str], bool],
) -> dict[tuple[int, str], Presence]:
    """The answers, by pull request and release, once the releases' own trees have had the last word.

    `touching` are the commits that change the fixes' files, and `reaches` says whether a release has one.
    """
    answers = holds(
        diffs, {Question(sha, edits) for (_, sha), each in told.items() for edits in each.versions}
    )
    said = {key: [answers[Question(key[1], edits)] for edits in each.versions] for key, each in told.items()}
    gone = {key for key, each in told.items() if each.held and set(said[key]) == {False}}
    lost = {diffs.core(edits) for key in gone for edits in told[key].versions}
    near = [
        (edits, sha, delta.edits)
        for edits in lost
        for sha, delta in touching.items()
        if any(edit.path in delta.paths for edit in edits)
    ]
    diffs.read(edit for edits, _, others in near for edit in (*edits, *diffs.substance(others)))
    # Lines that a later commit took to another file are still in the release.
    movers: dict[Edits, list[str]] = {edits: [] for edits in lost}
    for edits, sha, others in near:
        paths = {edit.path for edit in edits}
        if diffs.moves(edits, tuple(edit for edit in others if edit.path not in paths)):
            movers[edits].append(sha)
    settled = dict(told)
    for key, each in told.items():
        if key in gone and not any(
            reaches(key[1], sha) for edits in each.versions for sha in movers[diffs.core(edits)]
        ):
            settled[key] = Presence(undone="a later change took its lines out")
        elif not each.held and True in said[key]:
            settled[key] = Presence(held=True)
    return settled
