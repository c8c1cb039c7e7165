"""Which file is the changelog, and which markup it is in."""

from collections.abc import Iterable

from relnotes.errors import InputError
from relnotes.formats.markup import Markup, markup_in
from relnotes.formats.text import unix_lines

DEFAULT_FILE = "CHANGELOG.md"

_STEMS = ("changelog", "changes", "history", "news", "release_notes", "release-notes", "releasenotes")
_MARKDOWN = ("md", "markdown")
_ASCIIDOC = ("adoc", "asciidoc")


def existing_changelog(names: Iterable[str]) -> str | None:
    """Among the files of a folder; Markdown before any other format."""
    by_lower_name = {name.lower(): name for name in sorted(names, reverse=True)}
    wanted = (
        f"{stem}.{suffix}" for kind in (_MARKDOWN, ("rst",), _ASCIIDOC) for stem in _STEMS for suffix in kind
    )
    return next((by_lower_name[name] for name in wanted if name in by_lower_name), None)


def can_write(file: str) -> bool:
    return file.rpartition(".")[2].lower() not in _ASCIIDOC


def markup_to_write(file: str, text: str = "") -> Markup:
    """By the file's suffix, else by its text."""
    if not can_write(file):
        raise InputError(
            "this changelog is AsciiDoc, and relnotes writes only Markdown and reStructuredText",
            file=file,
            hint=f"To keep a Markdown changelog beside it, add --file {DEFAULT_FILE}.",
        )
    if "\0" in text:
        raise InputError("this is not a text file", file=file)
    return markup_in(unix_lines(text), file)
