"""A comparison in one line of plain text, for a perf-changelog entry."""

from collections.abc import Iterator, Sequence

from relnotes.errors import InputError
from relnotes.features.perf.compare.deltas import rank
from relnotes.features.perf.compare.headers import read_header
from relnotes.features.perf.compare.records import Comparison, Delta, Frontier, Metric
from relnotes.features.perf.compare.wording import describe, percent, shows_worse, telling_settings
from relnotes.features.perf.entries import MEASURED
from relnotes.formats.phrases import counted

_LEADING_METRICS = 6
_DETAIL = frozenset({"mean", "std", "min", "max", "input", "itl"})


def leading_metrics(metrics: Sequence[Metric]) -> list[Metric]:
    """As many as fit a table. Result files hold dozens, so plain and median figures go first."""

    def obscurity(metric: Metric) -> tuple[bool, bool, bool]:
        header = read_header(metric.name)
        words = header.words
        is_detail = any(word in _DETAIL or (word[0] == "p" and word[1:2].isdigit()) for word in words)
        return metric.better is None, not header.is_accuracy, is_detail

    leading = sorted(metrics, key=obscurity)[:_LEADING_METRICS]
    return [metric for metric in metrics if metric in leading]


def summary_line(comparison: Comparison) -> str:
    """Ranges, never an average, and every metric that got worse anywhere."""
    names = telling_settings(comparison)
    leading = leading_metrics(comparison.metrics)
    clauses = [clause for frontier in comparison.frontiers if (clause := _frontier_clause(frontier))]
    # A frontier's gain is the headline. Without one, the leading metrics are, even where they held.
    headline = [] if clauses else [metric for metric in leading if metric.better] or leading
    ranges, briefly = [], []
    for metric in comparison.metrics:
        changes = [(point.deltas[metric.name], point.settings) for point in comparison.matched]
        worse = [change for change, _ in changes if shows_worse(change)]
        if worse and metric not in leading:
            briefly.append(f"{metric.name} {percent(min(worse, key=rank))}")
        elif text := _metric_clause(metric, changes, names, always=metric in headline):
            ranges.append(text)
    if briefly:
        ranges.append(f"other regressions, each at its worst: {', '.join(briefly)}")
    if ranges:
        clauses.append(f"at {counted(len(comparison.matched), 'matched point')}, {'; '.join(ranges)}")
    if not clauses:
        raise InputError(
            "the two runs have nothing to compare: no point is in both, and no frontier overlaps",
            hint="`relnotes perf compare` lists the points of each.",
        )
    return MEASURED + "; ".join([*clauses, *_coverage(comparison)])


def _metric_clause(
    metric: Metric, changes: Sequence[tuple[Delta, dict[str, str]]], names: list[str], *, always: bool
) -> str | None:
    measured = [change for change, _ in changes if change.verdict != "missing"]
    worse = [(change, settings) for change, settings in changes if shows_worse(change)]
    lost = sum(change.candidate is None and change.baseline is not None for change, _ in changes)
    if not (worse or (lost and metric.better) or (always and measured)):
        return None
    remarks = []
    if worse and len(measured) == 1:
        remarks.append("worse")
    elif worse:
        _, settings = min(worse, key=lambda pair: rank(pair[0]))
        where = f"{'most at' if worse[1:] else 'namely'} {describe(settings, names)}"
        remarks.append(f"worse at {len(worse)} of {len(measured)}, {where}")
    if lost:
        remarks.append(f"no result at {counted(lost, 'point')}")
    parts = [metric.name, _span(measured), f"({'; '.join(remarks)})" if remarks else ""]
    return " ".join(filter(None, parts))


def _frontier_clause(frontier: Frontier) -> str | None:
    changes = [point.at_equal_x for point in frontier.candidate if point.at_equal_x]
    if not changes:
        return None
    workload = f" for {describe(frontier.workload, list(frontier.workload))}" if frontier.workload else ""
    worse = sum(map(shows_worse, changes))
    extent = counted(len(changes), "point") + (f", {worse} below the old frontier" if worse else "")
    if outside := sum(point.on_frontier and not point.at_equal_x for point in frontier.candidate):
        extent += f"; {outside} more outside the baseline's range"
    return f"{frontier.y.name} {_span(changes)} at equal {frontier.x.name}{workload} ({extent})"


def _coverage(comparison: Comparison) -> Iterator[str]:
    old = [point for frontier in comparison.frontiers for point in frontier.baseline]
    if comparison.added:
        yield f"{counted(len(comparison.added), 'point')} added"
    if comparison.removed:
        covered = sum(point.covered for point in old if not point.matched)
        uncovered = len(comparison.removed) - covered
        verdict = f"{uncovered} not covered" if uncovered else "covered"
        yield f"{counted(len(comparison.removed), 'point')} removed" + (
            f" ({verdict} by the new frontier)" if old else ""
        )
    if short := sum(point.matched and point.on_frontier and not point.covered for point in old):
        yield f"the new frontier falls short of the old at {counted(short, 'kept point')}"


def _span(changes: Sequence[Delta]) -> str:
    ordered = sorted((c for c in changes if c.percent is not None), key=lambda change: change.percent or 0)
    ends = " to ".join(dict.fromkeys(map(percent, ordered[:1] + ordered[-1:])))
    return " and ".join(filter(None, [ends, "away from zero" if len(ordered) < len(changes) else ""]))
