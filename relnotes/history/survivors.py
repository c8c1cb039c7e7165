"""Older changes that only the baseline's branch reverted. Against the baseline, they are new."""

from collections.abc import Collection

from relnotes.history.chains import Chain, Line
from relnotes.history.diffs import Diffs, beside
from relnotes.history.index import LandingIndex
from relnotes.history.spellings import Spellings
from relnotes.history.standing import merged_back
from relnotes.history.trees import Question, holds
from relnotes.model.diffs import undone
from relnotes.model.history import Harvest, Trace


def survivors(
    theirs: Line,
    unmatched: Collection[int],
    harvest: Harvest,
    diffs: Diffs,
    known: LandingIndex,
    spellings: Spellings,
    baseline: str,
) -> list[Trace]:
    """`unmatched` are the places in `theirs` of the changes that the range has no part in."""
    if not harvest.head or not harvest.base:
        return []
    head, base = harvest.head, harvest.base
    merged = merged_back(harvest)

    def targets(chain: Chain) -> list[Trace]:
        """From before the branch was cut, or from the branch itself, if it was merged back in between."""
        if not chain.starts_with_revert:
            landings = (theirs.traces[at] for at in chain.members[::2])
            return [trace for trace in landings if trace.landing.sha in merged][-1:]
        return [
            Trace(
                target,
                spellings.unwrap(target.title)[0] or target.title,
                target.authors,
                is_revert=spellings.undo_depth(target.title) % 2 == 1,
                edits=diffs.of(target),
            )
            for target in known.named(chain.undoes)
        ]

    pairs = [
        (theirs.traces[chain.members[-1]], _where_reverted(target, theirs.traces[chain.members[-1]]))
        for chain in theirs.chains
        if chain.ends_with_revert and chain.members[-1] in unmatched
        for target in targets(chain)
        if diffs.core(target.edits)
    ]
    if not pairs:
        return []
    in_range = {commit.sha for landing in harvest.landed for commit in landing.commits}
    answers = holds(diffs, [Question(sha, target.edits) for _, target in pairs for sha in (head, base)])
    found = {}
    for revert, target in pairs:
        at_head, at_base = (answers[Question(sha, target.edits)] for sha in (head, base))
        is_told = revert.landing.sha not in merged
        if at_base or target.landing.sha in in_range or not (is_told if at_head is None else at_head):
            continue
        doubt = f"{target.landing.name} is taken to be back, but its files were rewritten since"
        found[target.id] = target._replace(
            reason=f"{revert.landing.name} reverted it in {baseline}, and this release still has it",
            predates=True,
            doubt=None if at_head else doubt,
        )
    return list(found.values())


def _where_reverted(target: Trace, revert: Trace) -> Trace:
    """An old change's files may have moved since. Its revert shows where they are now."""
    now = beside(revert.edits, target.edits)
    has_moved = not {edit.path for edit in now} <= {edit.path for edit in target.edits}
    return target._replace(edits=undone(now)) if has_moved else target
