"""A comparison as Markdown, to paste into a pull request."""

from collections.abc import Iterable, Iterator, Sequence

from relnotes.features.perf.compare.deltas import rank
from relnotes.features.perf.compare.records import (
    BenchmarkPoint,
    Comparison,
    Delta,
    Frontier,
    FrontierPoint,
    Metric,
)
from relnotes.features.perf.compare.summary import leading_metrics
from relnotes.features.perf.compare.wording import (
    describe,
    figure,
    has_improved,
    percent,
    shows_worse,
    telling_settings,
    title,
)
from relnotes.formats.markdown import cell, escape
from relnotes.formats.phrases import counted

_ARROWS = {"higher": " ↑", "lower": " ↓", None: ""}


def render_comparison(comparison: Comparison, *, every_metric: bool = False) -> str:
    """Markdown for a pull request. Of many metrics it shows the leading ones, and the others' regressions."""
    names = telling_settings(comparison)
    shown = list(comparison.metrics) if every_metric else leading_metrics(comparison.metrics)
    blocks = list(_matched(comparison, names, shown))
    if comparison.matched_on or not comparison.frontiers:
        blocks += _unmatched("Only in the baseline", comparison.removed, names, shown)
        blocks += _unmatched("Only in the candidate", comparison.added, names, shown)
    for frontier in comparison.frontiers:
        blocks += _frontier(frontier, names)
    return "\n\n".join(blocks) + "\n"


def _matched(comparison: Comparison, names: list[str], shown: list[Metric]) -> Iterator[str]:
    if not comparison.matched:
        yield "No point is in both runs."
        return
    constant = len(comparison.matched_on) - len(names)
    on = f" on {escape(', '.join(names))}" if names else ""
    on += f" and {counted(constant, 'setting')} that all points share" if constant else ""
    yield (
        f"Baseline → candidate at {counted(len(comparison.matched), 'point')}, matched{on}. "
        "↑ higher is better, ↓ lower is better."
    )
    rows = [
        (point.settings, [_movement(point.deltas[metric.name]) for metric in shown])
        for point in comparison.matched
    ]
    yield _table(names, [_heading(metric) for metric in shown], rows)
    if others := [metric for metric in comparison.metrics if metric not in shown]:
        yield " ".join(_not_shown(comparison, others))


def _not_shown(comparison: Comparison, metrics: list[Metric]) -> Iterator[str]:
    yield f"Not shown: {counted(len(metrics), 'more metric')}."
    worst = {m.name: min((point.deltas[m.name] for point in comparison.matched), key=rank) for m in metrics}
    worse = [f"{escape(name)} ({percent(change)})" for name, change in worst.items() if shows_worse(change)]
    yield f"Regressions among them, each at its worst: {', '.join(worse)}." if worse else "None regressed."
    # A count of input tokens that moved shows that the runs did different work.
    changed = [
        escape(metric.name)
        for metric in metrics
        if any(point.deltas[metric.name].verdict == "changed" for point in comparison.matched)
    ]
    if changed:
        yield f"Changed, for neither better nor worse: {', '.join(changed)}."


def _unmatched(
    heading: str, points: Sequence[BenchmarkPoint], names: list[str], shown: list[Metric]
) -> Iterator[str]:
    if points:
        yield f"### {heading} ({counted(len(points), 'unmatched point')})"
        rows = [(point.settings, [figure(point.values[metric.name]) for metric in shown]) for point in points]
        yield _table(names, [_heading(metric) for metric in shown], rows)


def _frontier(frontier: Frontier, names: list[str]) -> Iterator[str]:
    x, y = escape(title(frontier.x)), escape(title(frontier.y))
    workload = (
        f": {escape(describe(frontier.workload, list(frontier.workload)))}" if frontier.workload else ""
    )
    names = [name for name in names if name not in frontier.workload]
    yield f"### {y} at equal {x}{workload}"
    if frontier.candidate:
        yield "The baseline is interpolated linearly on its Pareto frontier, and never extrapolated."
        rows = [(point.settings, _gain_cells(point, frontier)) for point in frontier.candidate]
        yield _table(names, [x, "Baseline frontier", "Candidate", "Change"], rows)
    removed = [point for point in frontier.baseline if not point.matched]
    short = [
        point for point in frontier.baseline if point.matched and point.on_frontier and not point.covered
    ]
    for lead, points in (
        ("Removed points:", removed),
        ("Kept points that the new frontier falls short of:", short),
    ):
        if points:
            yield lead
            rows = [(point.settings, _coverage_cells(point)) for point in points]
            yield _table(names, [x, "Baseline", "New frontier", "Coverage"], rows)


def _gain_cells(point: FrontierPoint, frontier: Frontier) -> list[str]:
    if change := point.at_equal_x:
        is_spared = shows_worse(change) and has_improved(point, frontier)
        text = f"**{percent(change)}** below it, though this point improved" if is_spared else _change(change)
        return [figure(point.x), figure(change.baseline), figure(point.y), text]
    reason = "outside its range" if point.on_frontier else "not on a frontier"
    return [figure(point.x), reason, figure(point.y), "n/a"]


def _coverage_cells(point: FrontierPoint) -> list[str]:
    verdict = "covered" if point.covered else "**not covered**"
    if change := point.at_equal_x:
        return [figure(point.x), figure(point.y), figure(change.candidate), f"{verdict} ({percent(change)})"]
    reason = " (a new point is as good on both axes)" if point.covered else ""
    return [figure(point.x), figure(point.y), "outside its range", verdict + reason]


def _heading(metric: Metric) -> str:
    return escape(title(metric).strip(" ↑↓")) + _ARROWS[metric.better]


def _movement(change: Delta) -> str:
    values = f"{figure(change.baseline)} → {figure(change.candidate)}"
    if change.baseline is None and change.candidate is None:
        return "n/a"
    return values if change.verdict == "missing" else f"{values} ({_change(change)})"


def _change(change: Delta) -> str:
    return f"**{percent(change)}** worse" if shows_worse(change) else percent(change)


def _table(names: list[str], headings: list[str], rows: Iterable[tuple[dict[str, str], list[str]]]) -> str:
    lines = [
        [*map(escape, names), *headings],
        ["---"] * len(names) + ["---:"] * len(headings),
        *([*(escape(settings[name]) for name in names), *cells] for settings, cells in rows),
    ]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)
