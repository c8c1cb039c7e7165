"""The command-line options that a file declares, with argparse, optparse, click or typer."""

import ast
import re
from collections.abc import Iterator

from relnotes.features.api.facts import Key
from relnotes.features.api.readers.source import (
    Source,
    is_on,
    keyword,
    last_name,
    literal,
    parameters_of,
    strings_in,
)

HINTS = (r"option\(", "add_argument")
_DECLARES = re.compile(r"_?(?:add_argument|add_?option|make_option|(?:\w+_)?option|\w*Option)")
_FLAG = re.compile(r"--?[A-Za-z0-9][\w.-]*")
_SAYS_DEPRECATED = re.compile(r"(?:^|[(\[.]\s*)\W*(?:this \w+ is )?deprecated\b", re.IGNORECASE)


def keys_in(node: ast.AST, source: Source) -> Iterator[Key]:
    if isinstance(node, ast.Call) and _DECLARES.fullmatch(last_name(node)):
        yield from _declared(node, _flags(node, source))
    elif isinstance(node, ast.arguments):
        # Typer names an option after its parameter.
        for parameter, default in parameters_of(node):
            for part in (*ast.walk(parameter), default):
                if isinstance(part, ast.Call) and last_name(part) == "Option" and not _flags(part, source):
                    yield from _declared(part, [f"--{parameter.arg.replace('_', '-')}"])


def _flags(call: ast.Call, source: Source) -> list[str]:
    """The long ones, if there are any."""
    spelled = (flag.strip() for argument in call.args for flag in (source.string(argument) or "").split("/"))
    flags = list(filter(_FLAG.fullmatch, spelled))
    return [flag for flag in flags if flag.startswith("--")] or flags


def _declared(call: ast.Call, flags: list[str]) -> Iterator[Key]:
    described, action = keyword(call, "help"), keyword(call, "action")
    is_deprecated = (
        is_on(keyword(call, "deprecated"))
        or (described and _SAYS_DEPRECATED.search("".join(strings_in(described))))
        or (action and "deprecat" in last_name(action).lower())
    )
    default = literal(keyword(call, "default"))
    for flag in flags:
        yield Key("option", flag, default=default, state="deprecated" if is_deprecated else "live")
