"""From a harvest to the fate of every change: listed, reverted, or already shipped."""

from collections.abc import Sequence

from relnotes.history.backports import BackportLinker
from relnotes.history.chains import Line
from relnotes.history.diffs import Diffs
from relnotes.history.folding import folded
from relnotes.history.index import LandingIndex
from relnotes.history.links import Proposer
from relnotes.history.reverts import link_reverts
from relnotes.history.spellings import Spellings
from relnotes.history.tracing import Tracer
from relnotes.model.history import Corrections, Harvest, Landing, Trace

_NO_CORRECTIONS = Corrections()


def reconcile(
    harvest: Harvest, spellings: Spellings, baseline: str, corrections: Corrections = _NO_CORRECTIONS
) -> list[Trace]:
    """The range's changes, oldest first. `baseline` is the name that reasons give the baseline."""
    diffs = Diffs(harvest.deltas, harvest.contents, harvest.bookkeeping)

    def index(*groups: Sequence[Landing]) -> LandingIndex:
        return LandingIndex((landing for group in groups for landing in group), harvest.fingerprints)

    known = index(harvest.landed, harvest.baseline, harvest.upstream, harvest.cited)

    def line(landings: Sequence[Landing], upstream: LandingIndex, opposite: LandingIndex) -> Line:
        nearby, either_way = index(landings, harvest.cited), landings is harvest.baseline
        proposer = Proposer(spellings, upstream, opposite, nearby, harvest.fingerprints, diffs, either_way)
        linked = BackportLinker(proposer, corrections.originals).links(landings)
        traces = Tracer(proposer).traces(landings, linked)
        return link_reverts(traces, harvest.fingerprints, diffs, known, spellings, corrections.reverts)

    ours = line(harvest.landed, index(harvest.upstream), index(harvest.baseline))
    theirs = line(harvest.baseline, index(harvest.landed, harvest.upstream), index())
    if not (theirs.traces or corrections.shipped or harvest.fingerprints) and _is_plain(ours):
        return folded(ours.traces)

    from relnotes.history.fates import with_fates
    from relnotes.history.survivors import survivors

    settled, unmatched = with_fates(ours, theirs, harvest, diffs, baseline, corrections)
    return [*survivors(theirs, unmatched, harvest, diffs, known, spellings, baseline), *folded(settled)]


def _is_plain(line: Line) -> bool:
    """Most ranges: no merged line of work, and nothing picked, undone or landed twice."""
    numbers = [trace.number for trace in line.traces if trace.number]
    return (
        len(set(numbers)) == len(numbers)
        and all(len(chain.members) == 1 and not chain.undoes for chain in line.chains)
        and not any(t.match or t.landing.nested or t.landing.arrived_by for t in line.traces)
    )
