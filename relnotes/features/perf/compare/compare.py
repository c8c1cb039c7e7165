"""Comparing two runs of a benchmark. None of this needs a repository."""

import logging
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from relnotes.features.perf.compare.choices import Choices, DecimalMark
from relnotes.features.perf.compare.comparison import compare_tables
from relnotes.features.perf.compare.plot import draw_frontiers
from relnotes.features.perf.compare.reading import read_results
from relnotes.features.perf.compare.records import Comparison
from relnotes.features.perf.compare.summary import summary_line
from relnotes.storage.files import write_file

log = logging.getLogger("relnotes")


def compare_benchmarks(
    baseline: str | os.PathLike[str],
    candidate: str | os.PathLike[str],
    *,
    x: str | None = None,
    y: str | None = None,
    metrics: Sequence[str] = (),
    match: Sequence[str] = (),
    ignore: Sequence[str] = (),
    higher: Sequence[str] = (),
    lower: Sequence[str] = (),
    units: Mapping[str, str] | None = None,
    rename: Mapping[str, str] | None = None,
    decimal: DecimalMark | None = None,
    fail_under: float | None = None,
) -> Comparison:
    """Compare two result files, or folders of JSON files. The keywords are `perf compare`'s options."""
    choices = Choices(x, y, metrics, match, ignore, higher, lower, units or {}, rename or {}, decimal)
    tables = read_results(Path(baseline)), read_results(Path(candidate))
    return compare_tables(tables, choices, fail_under)


def plot_comparison(comparison: Comparison, path: str | os.PathLike[str], *, dry_run: bool = False) -> None:
    """Draw both frontiers, in the format that the file's name ends in."""
    image = draw_frontiers(comparison.frontiers, Path(path).suffix.lower().removeprefix("."))
    if not dry_run:
        write_file(Path(path), image)
    log.info("%s %s.", "Would write" if dry_run else "Wrote", path)


def measured_line(baseline: Path, results: Path, **measurement: Any) -> str:
    """One line of plain text for a perf-changelog entry. Takes the keywords of `compare_benchmarks`."""
    comparison = compare_benchmarks(baseline, results, **measurement)
    for warning in comparison.warnings:
        log.warning("%s [%s]", warning.message, warning.code)
    return summary_line(comparison)
