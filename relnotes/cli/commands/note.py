import click

from relnotes.cli import options
from relnotes.cli.output import log, report_edit, report_warnings


@click.command("note")
@click.argument("text")
@click.option(
    "--type",
    "type_name",
    metavar="TYPE",
    help="One of the project's, or a word such as `fix` or `feature`. By default, what the wording shows.",
)
@click.option("--number", type=int, metavar="N", help="The pull request or issue.")
@options.package_option
@options.dry_run_option
@options.common_options
def command(
    where: options.Where,
    text: str,
    type_name: str | None,
    number: int | None,
    package: str | None,
    dry_run: bool,
) -> None:
    """Write a note for users, as a fragment in the project's own format.

    \b
    Example:
      relnotes note 'Fixed a socket leak under load.' --type fix --number 22
    """
    from relnotes.features.author_notes.new_note import write_note

    result = write_note(text, type=type_name, number=number, package=package, dry_run=dry_run, **where)
    report_edit(result.edit, dry_run=dry_run)
    if result.type and not type_name:
        log.info("Its type, `%s`, is a guess, and decides its section. --type chooses another.", result.type)
    if result.edit.changed and not dry_run:
        log.info("Commit it, and `relnotes preview` shows how it will read.")
    report_warnings(result.warnings)
