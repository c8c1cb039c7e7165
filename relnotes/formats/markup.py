"""Telling reStructuredText from Markdown."""

import re
from typing import Literal

from relnotes.formats.patterns import lazy_pattern

Markup = Literal["markdown", "rst"]

_BY_SUFFIX: dict[str, Markup] = {"rst": "rst", "md": "markdown", "markdown": "markdown"}
_HASH_HEADING = lazy_pattern(r"^#{1,6} ", re.MULTILINE)
# A directive or a comment, a role, a link, a literal, and an underline that Markdown lacks.
_RST_SIGN = lazy_pattern(
    r"^\.\. \S|(?<!\w):[a-z]++:`|>`_|(?<!`)``\w|\S\n([~^*+])\1{3,}+[ \t]*+$", re.MULTILINE
)


def markup_of(path: str, default: Markup = "markdown") -> Markup:
    return _BY_SUFFIX.get(_suffix(path), default)


def markup_in(text: str, path: str) -> Markup:
    """By the file's suffix, else by its text, which has LF line ends."""
    if markup := _BY_SUFFIX.get(_suffix(path)):
        return markup
    return "rst" if not _HASH_HEADING.search(text) and _RST_SIGN.search(text) else "markdown"


def _suffix(path: str) -> str:
    return path.rpartition(".")[2].lower()
