"""`perf compare`, and the options that it shares with `perf add`."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from relnotes.cli import options
from relnotes.cli.output import emit, emit_json, report_warnings
from relnotes.errors import CheckError


def _pairs(_context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    pairs = [value.rpartition("=") for value in values]
    if not all(name.strip() and other.strip() for name, _, other in pairs):
        raise click.BadParameter(f"write it as {option.metavar}")
    return {name.strip(): other.strip() for name, _, other in pairs}


def _percentage(text: str) -> float:
    return float(text.removesuffix("%"))


def _columns(*names: str, help: str) -> options.Decorator:
    return click.option(*names, metavar="COLUMN", multiple=True, help=f"{help} Repeatable.")


_MEASUREMENT: dict[str, options.Decorator] = {
    "x": click.option("--x", metavar="COLUMN", help="The frontier's x axis, such as median_intvty."),
    "y": click.option("--y", metavar="COLUMN", help="The metric to compare at equal x."),
    "metrics": _columns("--metric", "metrics", help="Compare only this metric."),
    "match": _columns("--match", help="Match points on exactly these columns."),
    "ignore": _columns("--ignore", help="Neither match on this column nor compare it."),
    "higher": _columns("--higher", help="This metric is better when higher."),
    "lower": _columns("--lower", help="This metric is better when lower."),
    "units": click.option(
        "--unit",
        "units",
        metavar="COLUMN=UNIT",
        multiple=True,
        callback=_pairs,
        help="A column's unit, where its file gives none; `s,ms` for one each. Repeatable.",
    ),
    "rename": click.option(
        "--rename",
        metavar="OLD=NEW",
        multiple=True,
        callback=_pairs,
        help="Pair columns that the files name differently. Repeatable.",
    ),
    "decimal": click.option(
        "--decimal",
        type=click.Choice(["point", "comma"]),
        help="The decimal mark, where a file does not show it.",
    ),
}


def measurement_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that choose metrics and columns.

    The command gets those that were given as one dict, `measurement`, to pass on as `**measurement`.
    """

    @functools.wraps(command)
    def run(**given: Any) -> Any:
        measurement = {name: value for name in _MEASUREMENT if (value := given.pop(name))}
        return command(measurement=measurement, **given)

    decorated: Callable[..., Any] = run
    for option in reversed(_MEASUREMENT.values()):
        decorated = option(decorated)
    return decorated


@click.command("compare")
@click.argument("baseline", type=click.Path(path_type=Path))
@click.argument("candidate", type=click.Path(path_type=Path))
@measurement_options
@click.option(
    "--fail-under",
    type=_percentage,
    metavar="PERCENT",
    help="Exit with 1 if a gain is below this. -5 allows a regression of 5%.",
)
@click.option(
    "--plot", type=click.Path(path_type=Path), metavar="FILE", help="Draw both frontiers: .png, .svg or .pdf."
)
@options.format_option("markdown", "json")
@options.dry_run_option
@options.common_options
def command(
    where: options.Where,
    baseline: Path,
    candidate: Path,
    measurement: dict[str, Any],
    fail_under: float | None,
    plot: Path | None,
    output_format: str,
    dry_run: bool,
) -> None:
    """Compare two runs of a benchmark, point by point and on their frontiers.

    Reads JSON, JSON Lines, CSV, TSV or a Markdown table, and needs no repository.

    \b
    Examples:
      relnotes perf compare main.json branch.json --fail-under -5
      relnotes perf compare old.tsv new.md --x median_intvty --y tput_per_gpu --plot frontier.png
    """
    from relnotes.features.perf.compare.compare import compare_benchmarks, plot_comparison
    from relnotes.features.perf.compare.report import render_comparison

    folder = where["repo"]
    comparison = compare_benchmarks(
        folder / baseline, folder / candidate, **measurement, fail_under=fail_under
    )
    if plot:
        plot_comparison(comparison, folder / plot, dry_run=dry_run)
    if output_format == "json":
        emit_json(comparison)
    else:
        emit(render_comparison(comparison, every_metric="metrics" in measurement))
    report_warnings(comparison.warnings)
    if fail_under is not None and comparison.failures:
        raise CheckError(
            "\n  ".join([f"below --fail-under {fail_under:g}%:", *comparison.failures]),
            hint=f"To allow a regression of {fail_under:g}%, pass --fail-under {-fail_under:g}."
            if fail_under > 0
            else None,
        )
