"""Linking each change to the reverts and re-landings that follow it."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from relnotes.history.chains import Chain, Line
from relnotes.history.diffs import Diffs
from relnotes.history.index import LandingIndex
from relnotes.history.spellings import Spellings, Undoing
from relnotes.model.history import Trace

# A refuted link gives way to the next likeliest, which is judged in its turn.
_MAX_ROUNDS = 3


def link_reverts(
    traces: Sequence[Trace],
    fingerprints: Mapping[str, frozenset[str]],
    diffs: Diffs,
    known: LandingIndex,
    spellings: Spellings,
    corrected: Mapping[str, tuple[str, ...]],
) -> Line:
    """Messages propose who undoes whom. Where the trees refute a link, the linking is done again without it."""
    said = [
        spellings.undoing(t.title, *filter(None, [t.source] if t.in_batch else [t.landing, t.source]))
        for t in traces
    ]
    start = 0 if corrected else _first_sign(traces, said)
    if start is None:  # As in most ranges.
        return Line(list(traces), [Chain([place]) for place in range(len(traces))])

    from relnotes.history.revert_linker import Linker
    from relnotes.history.revert_targets import Targets
    from relnotes.history.undoing import judge_undoings

    refuted: set[tuple[int, int]] = set()
    for _ in range(_MAX_ROUNDS):
        linker = Linker(Targets(fingerprints, diffs, known, spellings), spellings, corrected, refuted)
        for trace in traces[:start]:
            linker.add_alone(trace)
        for trace, undoing in zip(traces[start:], said[start:], strict=True):
            linker.add(trace, undoing)
        line = linker.line
        pairs = [
            (target, place)
            for chain in line.chains
            for target, place in pairwise(chain.members)
            if corrected.keys().isdisjoint(traces[place].names)
            # One that says it lands a change again may do so in other files.
            and not (line.traces[target].is_revert and (undoing := said[place]) and undoing.outright)
        ]
        verdicts = judge_undoings(
            diffs, [(line.traces[target], line.traces[place]) for target, place in pairs]
        )
        if False not in verdicts:
            break
        refuted.update(pair for pair, verdict in zip(pairs, verdicts, strict=True) if verdict is False)
    for (target, place), verdict in zip(pairs, verdicts, strict=True):
        if not verdict and line.traces[place].is_revert:
            names = traces[place].landing.name, traces[target].landing.name
            doubt = "{} says that it reverts {}, and their diffs do not bear that out".format(*names)
            line.traces[target] = line.traces[target]._replace(doubt=doubt)
    return line


def _first_sign(traces: Sequence[Trace], said: Sequence[Undoing | None]) -> int | None:
    """The place of the first change that speaks of undoing, or brings back a blob that an earlier one replaced."""
    replaced: set[str | None] = set()
    for place, (trace, undoing) in enumerate(zip(traces, said, strict=True)):
        if undoing or (trace.edits and trace.edits[0].new in replaced):
            return place
        replaced.update([edit.old for edit in trace.edits[:1]])
    return None
