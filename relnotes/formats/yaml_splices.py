"""Splicing a person's YAML text, and refusing a result that holds anything but the intended change."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from relnotes.errors import InputError
from relnotes.formats.text import unix_lines
from relnotes.formats.yaml import KeyPath, YamlDocument, load_yaml

Splice = tuple[int, int, str]
"""From where to where, and the text to put there."""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Splices at one place keep their order."""
    pieces, done = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[0]):
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


def checked(edited: str, expected: Any, original: YamlDocument, path: KeyPath) -> str:
    with suppress(InputError):
        if _is_same(load_yaml(unix_lines(edited), original.file).data or None, expected or None):
            return edited
    raise refusal(original, path)


def refusal(document: YamlDocument, path: KeyPath) -> InputError:
    return document.error(
        path,
        f"cannot change '{'.'.join(map(str, path))}' without changing something else",
        "Nothing was written. Write out any anchor or alias, move any comment out of brackets, and try again.",
    )


def _is_same(one: Any, other: Any) -> bool:
    """A block of text that ended the file gains a line end when something follows it."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_is_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_is_same, one, other))
    return bool(one == other or (isinstance(other, str) and one == f"{other}\n"))
