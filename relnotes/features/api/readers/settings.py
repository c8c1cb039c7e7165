"""The settings of a file: the fields of its config classes, and the keys that it reads from a config mapping."""

import ast
import re
from collections.abc import Iterator

from relnotes.features.api.facts import Key
from relnotes.features.api.readers.source import (
    Source,
    assignments,
    is_on,
    keyword,
    last_name,
    literal,
    lookup,
    parameters_of,
)

# Most mentions of a config only take an attribute of it.
_NO_ATTRIBUTE_READ = r"(?:_dict)?\b(?!\.(?!get\b|pop\b))"
HINTS = (
    *(name + _NO_ATTRIBUTE_READ for name in ("conf(?:ig|iguration)?", "cfg", "settings")),
    "addini",
    r"class \w*(?:options|args|arguments)\b",
)
_CLASS = re.compile(r"(?!_).*(?:Config|Configuration|Cfg|Settings|Options|Args|Arguments)")
_MAPPING = re.compile(r"(?:.*_)?(?:config|configuration|cfg|conf|settings)(?:_dict)?", re.IGNORECASE)
_GETTER = re.compile(r"_?(?:get|read)_\w+")
_NAME = re.compile(r"[A-Za-z][\w.-]*")


def keys_in(node: ast.AST, source: Source) -> Iterator[Key]:
    if isinstance(node, ast.ClassDef):
        yield from (key for key in _fields(node) if _NAME.fullmatch(key.name) and key.name != "model_config")
        return
    key = default = None
    if (found := lookup(node)) and _is_config(found[0]):
        _, key, default = found
    elif isinstance(node, ast.Call) and node.args:
        if last_name(node) == "addini":
            key, default = node.args[0], keyword(node, "default")
        elif node.args[1:] and _GETTER.fullmatch(last_name(node)) and _is_config(node.args[0]):
            key = node.args[1]
    if (name := source.string(key)) and _NAME.fullmatch(name):
        yield Key("setting", name, default=literal(default))


def _is_config(node: ast.expr) -> bool:
    """A table within a config is one too."""
    inner = lookup(node)
    return _is_config(inner[0]) if inner else bool(_MAPPING.fullmatch(last_name(node)))


def _fields(node: ast.ClassDef) -> Iterator[Key]:
    is_config = _CLASS.fullmatch(node.name) or "BaseSettings" in map(last_name, node.bases)
    for statement in node.body:
        for name, value in assignments(statement):
            call = value if isinstance(value, ast.Call) else None
            is_trait = call and literal(keyword(call, "config")) == "True"
            if is_trait or (is_config and not _is_constant(statement)):
                is_marked = call and is_on(keyword(call, "deprecated"))
                default = literal(keyword(call, "default") if call else value)
                yield Key("setting", name, node.name, default, "deprecated" if is_marked else "live")
        if is_config and isinstance(statement, ast.FunctionDef) and statement.name == "__init__":
            # Those with a default are what `Config(**table)` takes from a user.
            for parameter, value in parameters_of(statement.args):
                if value and not _MAPPING.fullmatch(parameter.arg):
                    yield Key("setting", parameter.arg, node.name, literal(value))


def _is_constant(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.AnnAssign) and "ClassVar" in ast.unparse(statement.annotation)
