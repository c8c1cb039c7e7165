"""The names that a file defines and imports, from griffe's tree of it."""

import ast
import re
from functools import cached_property
from typing import Any

import griffe

from relnotes.features.api.facts import CONSTRUCTORS, Definition, Facts, Key, Parameter
from relnotes.features.api.readers.deprecations import SignReader, taken_from_keywords
from relnotes.features.api.readers.messages import message_of
from relnotes.features.api.readers.served import served_names
from relnotes.features.api.readers.source import Function, Source, dotted, last_name, strings_in
from relnotes.features.api.readers.visitor import Visitor

_GONE = r"(?<!be )removed|no longer (?:supported|available|exists)"
HINTS = ("__all__", r"globals\(", r"sys\.modules", rf"\A(?:\s|#.*+)*+raise (?s:.*?)(?:{_GONE})")
_KINDS: dict[Any, Any] = {
    griffe.ParameterKind.positional_only: "position",
    griffe.ParameterKind.positional_or_keyword: "either",
    griffe.ParameterKind.keyword_only: "keyword",
    griffe.ParameterKind.var_positional: "*",
    griffe.ParameterKind.var_keyword: "**",
}
_MAKES_NAMES = (
    r"globals\(\)(?:\.update|\[.*\] *=[^=])",
    r"sys\.modules\[__name__\]",
    r"__getattr__(?<![^\n]__getattr__)\b.*=",
)
_TYPE_VARIABLES = ("TypeVar", "ParamSpec", "TypeVarTuple")
_NO_DECORATOR_OF_OURS = ("typing.", "functools.", "abc.", "dataclasses.", "contextlib.")


class PythonReader:
    def __init__(self, source: Source, module: str, *, is_package: bool) -> None:
        self._source = source
        self._is_package = is_package
        visitor = Visitor(module, is_package=is_package)
        visitor.visit(source.tree)
        self._nodes = visitor.statements
        self._module = visitor.current.module
        self.signs = SignReader(source, self._full_name)

    def facts(self, keys: tuple[Key, ...]) -> Facts:
        module, text = self._module, self._source.text
        stars = {name: member for name, member in module.members.items() if name.endswith("/*")}
        hook = self._nodes.get(getattr(module.members.get("__getattr__"), "lineno", 0))
        is_open = any(re.search(pattern, text) for pattern in _MAKES_NAMES)
        members = {
            name: self._definition(member, name)
            for name, member in module.members.items()
            if name not in stars and (member.runtime or is_open or hook)
        }
        if isinstance(hook, ast.FunctionDef):
            served = served_names(hook, self._source, self.signs, self._imported)
            members |= {name: each for name, each in served.items() if each.signs or name not in members}
            is_open = is_open or (not served and any(isinstance(node, ast.Return) for node in ast.walk(hook)))
        if is_open:  # A lazy loader lists its names as strings.
            listed = (text for text in strings_in(self._source.tree) if text.isidentifier())
            members = dict.fromkeys(listed, Definition("served")) | members
        for node in self._source.tree.body:
            for target in node.targets if isinstance(node, ast.Delete) else ():
                members.pop(dotted(target), None)
        exports = self._exports()
        for name, value in self._source.constants.items():
            if (
                isinstance(value, ast.Call)
                and last_name(value) in _TYPE_VARIABLES
                and name not in (exports or ())
            ):
                members.pop(name, None)
        return Facts(
            Definition("module", signs=self.signs.of_module(), members=members),
            exports,
            tuple(star.target_path for star in stars.values() if isinstance(star, griffe.Alias)),
            is_open,
            keys,
        )

    def discard(self) -> None:
        """Free the syntax. Griffe ties it in cycles, and the command line runs with the collector off."""
        for each in (self._source.tree, *self._nodes.values(), self._source):
            vars(each).clear()

    def _exports(self) -> tuple[str, ...] | None:
        """None where `__all__` is absent, or is worked out while the module runs."""
        exports = self._module.exports
        if exports is None or not all(isinstance(name, str) for name in exports):
            return None
        declared = self._source.constants.get("__all__")
        if not exports and not isinstance(declared, ast.List | ast.Tuple):
            return None
        names = list(map(str, exports))
        for node in self._source.nodes_near(r"__all__\."):
            if isinstance(node, ast.Call) and dotted(node) in ("__all__.extend", "__all__.append"):
                if not strings_in(node):
                    return None
                names += strings_in(node)
        return tuple(names)

    def _definition(self, member: griffe.Object | griffe.Alias, name: str) -> Definition:
        """A constructor's `name` is that of its class."""
        if isinstance(member, griffe.Alias):
            return Definition("reexport" if self._is_reexport(member) else "import", member.target_path)
        node = self._nodes.get(member.lineno or 0)
        if not isinstance(node, Function | ast.ClassDef):
            return self._attribute(member, node)
        signs = tuple(
            sign
            for sign in self.signs.of_definition(node, name)
            if not (sign.via and all(each.startswith(_NO_DECORATOR_OF_OURS) for each in sign.via))
        )
        is_helper = member.parent is self._module and self.signs.marks_deprecation(node)
        if isinstance(member, griffe.Class):
            members = {
                each: self._definition(inner, name if each in CONSTRUCTORS else each)
                for each, inner in member.members.items()
            }
            signs += tuple(sign for each in CONSTRUCTORS if each in members for sign in members[each].signs)
            written = (
                base.value if isinstance(base, ast.Subscript) else base for base in getattr(node, "bases", ())
            )
            bases = tuple(self._full_name(dotted(base)) for base in written)
            return Definition("class", bases=bases, signs=signs, is_helper=is_helper, members=members)
        if not isinstance(member, griffe.Function) or any(
            "property" in dotted(d) for d in node.decorator_list
        ):
            return Definition("property", signs=signs, refuses=self._refuses(node))
        is_bound = isinstance(member.parent, griffe.Class) and "staticmethod" not in member.labels
        parameters = tuple(
            Parameter(each.name, _KINDS[each.kind], None if each.default is None else str(each.default))
            for each in member.parameters
        )
        if is_bound and parameters and parameters[0].kind != "*":
            parameters = parameters[1:]
        return Definition(
            "function",
            parameters=parameters,
            signs=signs,
            is_helper=is_helper,
            keywords=tuple(taken_from_keywords(node)) if signs and isinstance(node, Function) else (),
            refuses=self._refuses(node),
        )

    def _refuses(self, node: Function | ast.ClassDef) -> bool:
        match node.body:
            case [ast.Raise(exc=error)] | [ast.Expr(ast.Constant()), ast.Raise(exc=error)] if error:
                return bool(
                    re.search(_GONE, f"{dotted(error)} {message_of(error, self._source).text}".lower())
                )
        return False

    def _attribute(self, member: griffe.Object, node: ast.AST | None) -> Definition:
        is_unpacked = any(hasattr(target, "elts") for target in getattr(node, "targets", ()))
        value = None if is_unpacked else getattr(node, "value", None)
        about = member.docstring.value if member.docstring else self._source.comment_above(member.lineno or 0)
        signs = self.signs.of_attribute(value, member.name, about)
        if not value or member.parent is not self._module:
            return Definition("attribute", signs=signs)
        target = self._full_name(dotted(value)) if isinstance(value, ast.Name | ast.Attribute) else None
        return Definition("attribute", target, signs=signs, is_helper=self.signs.marks_deprecation(value))

    def _is_reexport(self, alias: griffe.Alias) -> bool:
        """A package's import that it makes no use of, or any that is written `import a as a`."""
        node = self._nodes.get(alias.alias_lineno or 0)
        if not isinstance(node, ast.ImportFrom):
            return False
        is_marked = any(each.name == each.asname == alias.name for each in node.names)
        return is_marked or (self._is_package and alias.name not in self._used)

    @cached_property
    def _used(self) -> set[str]:
        return {node.id for node in ast.walk(self._source.tree) if isinstance(node, ast.Name)}

    def _imported(self, node: ast.AST, name: str) -> str | None:
        for each in node.names if isinstance(node, ast.ImportFrom) else ():
            if (each.asname or each.name) == name:
                return griffe.relative_to_absolute(node, each, self._module)  # type: ignore[arg-type]
        return None

    def _full_name(self, name: str) -> str:
        first, dot, rest = name.partition(".")
        if first in self._module.imports:
            return f"{self._module.imports[first]}{dot}{rest}"
        return f"{self._module.path}.{name}" if first in self._module.members else name
