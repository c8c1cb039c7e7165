from typing import TYPE_CHECKING

import click

from relnotes.cli import options
from relnotes.cli.completion import complete_version
from relnotes.cli.output import defused, emit, emit_json, report_warnings
from relnotes.formats.phrases import first_few

if TYPE_CHECKING:
    from relnotes.release.explain import Explanation, Placement

_WHERE = {
    "noise": "in the full list only",
    "reverted": "in the folded note only",
    "shipped": "in the folded note only",
    "hidden": "nowhere",
}


@click.command("explain")
@click.argument("number")
@click.argument("version", required=False, shell_complete=complete_version)
@options.from_option
@options.to_option
@options.path_option
@options.package_option
@options.preset_option
@options.format_option("text", "json")
@options.common_options
def command(
    where: options.Where,
    number: str,
    version: str | None,
    from_ref: str | None,
    to_ref: str | None,
    paths: tuple[str, ...],
    package: str | None,
    preset: str | None,
    output_format: str,
) -> None:
    """Say where a PR or commit went in the notes, and which rule or commit decided it.

    With no VERSION it looks in what is unreleased, then in the first release that has it.

    \b
    Example:
      relnotes explain 22 v1.4.0
    """
    from relnotes.release.explain import explain

    explanation = explain(
        number,
        version,
        from_ref=from_ref,
        to_ref=to_ref,
        paths=paths,
        package=package,
        preset=preset,
        **where,
    )
    if output_format == "json":
        emit_json(explanation)
    else:
        emit(defused("\n".join(_describe(each, explanation) for each in explanation.placements)))
    report_warnings(explanation.warnings)


def _describe(placement: "Placement", explanation: "Explanation") -> str:
    change = placement.change
    where = f"under {placement.section}" if placement.section else _WHERE.get(change.status, "")
    rows = {
        "release": explanation.version + (f", since {explanation.previous}" if explanation.previous else ""),
        "status": f"{change.status}, {where}",
        "category": change.category,
        "flags": ", ".join(flag for flag in ("breaking", "deprecation", "security") if getattr(change, flag)),
        "because": change.reason,
        "code": first_few(
            [f"{a.label} is {a.kind}{'' if a.certain else '?'}" for a in placement.api_changes]
        ),
        "backport": f"of #{change.original}, by {change.match}" if change.original else "",
        "summary": change.summary.replace("\n", "\n" + " " * 12),
        "note": ", ".join(dict.fromkeys(note.file or f"its {note.source}" for note in change.notes))
        or "none, and this project writes them" * change.lacks_note,
        "commits": " ".join(sha[:12] for sha in change.commits),
    }
    name = f"#{change.number}" if change.number else change.commits[0][:7]
    return f"{name} {change.title}\n" + "".join(
        f"  {key + ':':<10}{value}\n" for key, value in rows.items() if value
    )
