import os
from typing import TYPE_CHECKING

import click

from relnotes.cli import options
from relnotes.cli.output import emit, emit_json, emit_request, report_warnings
from relnotes.errors import CheckError

if TYPE_CHECKING:
    from relnotes.outputs.preview.records import Preview


@click.command("preview")
@click.option("--base", metavar="REF", help="The branch to merge into. By default, the default branch.")
@click.option("--head", metavar="REF", help="Preview this branch, not the current one.")
@click.option("--pr", type=int, metavar="N", help="A pull request, open or merged.")
@click.option("--title", metavar="TEXT", help="Try this title.")
@click.option("--label", "labels", metavar="NAME", multiple=True, help="Try with this label. Repeatable.")
@click.option("--check", is_flag=True, help="Exit with 1 if the change would land in Other.")
@click.option("--require-note", is_flag=True, help="Exit with 1 if the change needs a note and has none.")
@click.option("--comment", is_flag=True, help="Keep one comment on the pull request up to date.")
@options.preset_option
@options.template_option
@options.package_option
@options.format_option("text", "markdown", "json")
@options.dry_run_option
@options.common_options
def command(
    where: options.Where,
    base: str | None,
    head: str | None,
    pr: int | None,
    title: str | None,
    labels: tuple[str, ...],
    check: bool,
    require_note: bool,
    comment: bool,
    preset: str | None,
    template: str | None,
    output_format: str,
    dry_run: bool,
    package: str | None,
) -> None:
    """Show the entry that a branch, a pull request or a title will get in the notes.

    \b
    Examples:
      relnotes preview --base release/1.3
      relnotes preview --title 'Close leaked sockets' --label bug
      relnotes preview --pr 123 --check --comment
    """
    from relnotes.outputs.preview.preview import preview
    from relnotes.outputs.preview.report import as_markdown, as_text

    # In pre-commit's pre-push hook, the branch that is pushed need not be the one that is checked out.
    pushed = os.environ.get("PRE_COMMIT_LOCAL_BRANCH", "")
    result = preview(
        base=base,
        head=head or (pushed if pushed.startswith("refs/heads/") and not pr else None),
        pr=pr,
        title=title,
        labels=labels,
        preset=preset,
        template=template,
        comment=comment,
        dry_run=dry_run,
        package=package,
        **where,
    )
    if output_format == "json":
        emit_json(result)
    elif dry_run and result.request:
        emit_request(result.request)
    else:
        emit(as_markdown(result) if output_format == "markdown" else as_text(result))
    report_warnings(result.warnings)
    if require_note:
        require_a_note(result)
    if check:
        require_a_section(result)


def require_a_note(result: "Preview") -> None:
    from relnotes.outputs.preview.advice import how_to_write_a_note

    for entry in result.entries:
        if entry.needs_note:
            hint = f"{how_to_write_a_note(entry.change)} If users will not notice it, title it `chore: …`."
            raise CheckError("this change needs a note for users, and has none", hint=hint)


def require_a_section(result: "Preview") -> None:
    for entry in result.entries:
        if entry.unclassified:
            titles = " or ".join(f'"{title}"' for title in entry.suggested_titles)
            hint = f"Try the title {titles}." if titles else entry.advice
            raise CheckError(f"this change would land in {entry.section}", hint=hint)
