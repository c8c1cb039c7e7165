"""Results go to stdout, and everything else to stderr."""

import logging
import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from relnotes.cli.runner_log import stdout_may_be_logged, without_commands
from relnotes.errors import CheckError, InputError
from relnotes.formats.phrases import counted
from relnotes.formats.text import without_controls

if TYPE_CHECKING:
    from pathlib import Path

    from relnotes.forges.github.records import Request
    from relnotes.model.diagnostic import Diagnostic
    from relnotes.model.document import Release
    from relnotes.model.edits import Edit

log = logging.getLogger("relnotes")

_COLOURS = {"error": "red", "warning": "yellow"}


def defused(text: str) -> str:
    """Text that quotes a repository, made so that neither a terminal nor a runner obeys it."""
    return without_commands(without_controls(text))


def say(message: str, *, label: str | None = None) -> None:
    """Print to stderr."""
    message = defused(message)
    if label:
        message = f"{click.style(f'{label}:', fg=_COLOURS.get(label), bold=True)} {message}"
    click.echo(message, err=True, color=False if os.environ.get("NO_COLOR") else None)


def emit(text: str, output_format: str = "text") -> None:
    """Print a result exactly as it is, unless a runner may be reading."""
    if stdout_may_be_logged():
        text = without_commands(text, output_format)
    if sys.stdout is None:
        raise InputError("cannot write the output: stdout is closed")
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        # Python would try again as it exits, and print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise InputError(f"cannot write the output: {error.strerror}") from None


def emit_json(value: object) -> None:
    from relnotes.formats.json import to_json

    emit(without_commands(to_json(value), "json"))


def emit_table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, title: str | None = None) -> None:
    """Print plain text as a table. Only a terminal's width wraps it, so that a pipe gets whole values."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        table.add_column(Text(without_controls(header)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(without_controls(cell)) for cell in row))
    is_terminal = sys.stdout is not None and sys.stdout.isatty()
    console = Console(width=None if is_terminal else 100_000, force_terminal=is_terminal)
    with console.capture() as capture:
        if title:
            console.print(Text(title, style="bold"))
        console.print(table)
    emit("".join(f"{line.rstrip()}\n" for line in capture.get().splitlines()))


def report_warnings(warnings: "Sequence[Diagnostic]", *, strict: bool = False) -> None:
    for warning in warnings:
        say(f"{warning.message} [{warning.code}]", label="warning")
    if strict and warnings:
        raise CheckError(f"--strict: {counted(len(warnings), 'warning')}")


def report_review(release: "Release") -> None:
    if release.review:
        kinds = ", ".join(
            f"{count} {code}" for code, count in Counter(i.code for i in release.review).items()
        )
        version = "VERSION" if release.kind == "unreleased" else release.version
        log.info(
            "%s to review: %s. See `relnotes curate %s`.",
            counted(len(release.review), "item"),
            kinds,
            version,
        )


def short_name(path: "Path") -> str:
    """From the working folder, if it lies there. On Windows it may not even be on that drive."""
    return os.path.abspath(path).removeprefix(os.getcwd() + os.sep)  # noqa: PTH100, PTH109


def report_edit(edit: "Edit", *, dry_run: bool) -> None:
    """Say what was written, or for a dry run print the diff."""
    from relnotes.formats.diff import unified_diff

    name = short_name(edit.path)
    if not edit.changed:
        log.info("%s is up to date.", name)
    elif dry_run:
        emit(unified_diff(name.lstrip("/"), edit.old, edit.new))
    else:
        log.info(
            "%s %s.", "Created" if edit.old is None else "Deleted" if edit.new is None else "Updated", name
        )


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if hasattr(record, "progress"):
            from relnotes.cli.progress import show_progress

            show_progress(record.getMessage(), *record.progress)
            return
        say(record.getMessage(), label="warning" if record.levelno >= logging.WARNING else None)


def set_verbosity(*, verbose: bool, quiet: bool) -> None:
    log.handlers = [_Handler()]
    log.propagate = False
    log.setLevel(logging.WARNING if quiet else logging.DEBUG if verbose else logging.INFO)


def emit_request(request: "Request") -> None:
    """For a dry run: the request, with its body as it would read."""
    import json

    fields = "".join(
        f"{name}: {json.dumps(value, ensure_ascii=False)}\n"
        for name, value in request.fields.items()
        if name != "body"
    )
    emit(f"{request.method} {request.path}\n{fields}\n{request.fields['body']}")
