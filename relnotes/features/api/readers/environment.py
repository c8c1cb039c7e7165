"""The environment variables that a file reads."""

import ast
import re
from collections.abc import Iterator

from relnotes.features.api.facts import Key
from relnotes.features.api.readers.source import Source, keyword, last_name, literal, lookup, strings_in

HINTS = (r"env(?:iron|var|\w{0,80}\()",)
_NAME = re.compile(r"[A-Z][A-Z0-9_]+|[a-z]+_proxy")
_GETTER = re.compile(r"_?(?:getenv|(?:get|read|parse|bool|int|str)_\w*?env(?:iron)?(?:_\w+)?|env_\w+)")


def keys_in(node: ast.AST, source: Source) -> Iterator[Key]:
    names: list[str | None] = []
    default = None
    if (found := lookup(node)) and last_name(found[0]) == "environ":
        names, default = [source.string(found[1])], found[2]
    elif isinstance(node, ast.Call):
        if node.args and _GETTER.fullmatch(last_name(node)):
            names = [source.string(node.args[0])]
            default = node.args[1] if node.args[1:] else keyword(node, "default")
        elif declared := keyword(node, "envvar"):
            names = [*strings_in(declared)]
    for name in names:
        if name and _NAME.fullmatch(name):
            yield Key("environment", name, default=literal(default))
