"""Taking a title apart into its prefixes and its text."""

import re
from collections.abc import Container
from dataclasses import dataclass

_BRACKET = re.compile(r" *+[\[【]([^\]】]*+)[\]】] *+:?+ *+")
_CONVENTIONAL = re.compile(r"(?P<type>[A-Za-z]++) *+(?:\((?P<scope>[^()]*+)\))?+(?P<bang>!)?+ *+[:：] *+")


@dataclass(frozen=True, slots=True)
class Title:
    text: str
    types: tuple[str, ...] = ()
    scope: str | None = None
    breaking: bool = False


def parse_title(title: str, types: Container[str]) -> Title:
    found, scope, breaking, position = [], None, False, 0
    while bracket := _BRACKET.match(title, position):
        position = bracket.end()
        if (tag := bracket[1].strip().lower()) in types:
            found.append(tag)
    prefix = _CONVENTIONAL.match(title, position)
    if prefix and prefix["type"].lower() in types:
        found.append(prefix["type"].lower())
        scope, breaking, position = prefix["scope"], bool(prefix["bang"]), prefix.end()
    return Title(title[position:] or title, tuple(found), scope, breaking)
