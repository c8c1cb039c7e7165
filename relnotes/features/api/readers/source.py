"""A parsed file, and the few questions that every reader asks of its syntax."""

import ast
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef
_WITHOUT_A_PLACE = (ast.Module, ast.arguments, ast.comprehension, ast.withitem, ast.match_case)


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = ast.parse(text)

    @cached_property
    def _lowered(self) -> str:
        return self.text.lower()

    def lines_with(self, *patterns: str) -> "Lines":
        """The patterns are in lower case, and match any. One that opens with a word is found many times
        faster than a choice among them."""
        numbers, line, done = [], 1, 0
        for start in sorted(match.start() for each in patterns for match in re.finditer(each, self._lowered)):
            line += self._lowered.count("\n", done, start)
            done = start
            numbers.append(line)
        return Lines(numbers)

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n") if "#:" in self.text else []

    def comment_above(self, line: int) -> str:
        """The `#:` lines that Sphinx takes for an attribute's docstring."""
        above = (self._lines[at].strip() for at in range(min(line, len(self._lines) + 1) - 2, -1, -1))
        return "\n".join(
            reversed([each[3:] for each in takewhile(lambda each: each.startswith("#:"), above)])
        )

    def nodes_near(self, *patterns: str) -> Iterator[ast.AST]:
        return self.lines_with(*patterns).nodes(self.tree)

    @cached_property
    def constants(self) -> dict[str, ast.expr]:
        """What the module's top level assigns."""
        return {name: value for node in self.tree.body for name, value in assignments(node) if value}

    def string(self, node: ast.AST | None) -> str | None:
        """A literal, or the module's constant that holds one."""
        if isinstance(node, ast.Name):
            node = self.constants.get(node.id)
        return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


class Lines:
    """The lines that matter to a reader. Walking only the nodes that span one saves most of the time."""

    def __init__(self, numbers: list[int]) -> None:
        self._numbers = numbers

    def touch(self, node: ast.AST) -> bool:
        if not (end := getattr(node, "end_lineno", None)):
            return isinstance(node, _WITHOUT_A_PLACE)
        start = (getattr(node, "decorator_list", None) or [node])[0].lineno
        at = bisect_left(self._numbers, start)
        return at < len(self._numbers) and self._numbers[at] <= end

    def nodes(self, root: ast.AST) -> Iterator[ast.AST]:
        waiting = [root] if self._numbers else []
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed([child for child in ast.iter_child_nodes(node) if self.touch(child)])


def blocks(node: ast.AST) -> list[tuple[str, list[Any]]]:
    """The lists of statements directly within a node, each with its field."""
    if isinstance(node, ast.Match):
        return [("cases", case.body) for case in node.cases]  # A case is no statement, and has no line.
    fields = ("body", "handlers", "orelse", "finalbody")
    return [(field, getattr(node, field)) for field in fields if hasattr(node, field)]


def statements(node: ast.AST) -> Iterator[ast.AST]:
    """At any depth. Expressions are most of a tree, and hold none."""
    for _, block in blocks(node):
        for inner in block:
            yield inner
            yield from statements(inner)


def parameters_of(given: ast.arguments) -> list[tuple[ast.arg, ast.expr | None]]:
    """Each with its default, but for `*args` and `**kwargs`."""
    positional = [*given.posonlyargs, *given.args]
    defaults = [*[None] * (len(positional) - len(given.defaults)), *given.defaults, *given.kw_defaults]
    return list(zip([*positional, *given.kwonlyargs], defaults, strict=True))


def assignments(node: ast.AST) -> list[tuple[str, ast.expr | None]]:
    if isinstance(node, ast.Assign):
        return [(target.id, node.value) for target in node.targets if isinstance(target, ast.Name)]
    if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
        return [(node.target.id, node.value)]
    return []


def dotted(node: ast.AST) -> str:
    """`a.b` for `a.b`, `a.b(…)` and `a.b(…)(…)`."""
    if isinstance(node, ast.Call):
        return dotted(node.func)
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def last_name(node: ast.AST) -> str:
    return dotted(node).rpartition(".")[2]


def strings_in(node: ast.AST) -> list[str]:
    """In the order that they are written."""
    if isinstance(node, ast.Constant):
        return [node.value] if isinstance(node.value, str) else []
    return [text for child in ast.iter_child_nodes(node) for text in strings_in(child)]


def keyword(call: ast.Call, name: str) -> ast.expr | None:
    return next((each.value for each in call.keywords if each.arg == name), None)


def literal(node: ast.AST | None) -> str | None:
    """A plain value, as Python writes it."""
    is_plain = isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)
    return ast.unparse(node) if node and is_plain else None


def is_on(node: ast.AST | None) -> bool:
    """Whether a switch, such as `deprecated=`, is given and not turned off."""
    return node is not None and literal(node) not in ("False", "None")


def lookup(node: ast.AST) -> tuple[ast.expr, ast.expr, ast.expr | None] | None:
    """The mapping, key and default of `m[k]`, `k in m`, `m.get(k, d)` and `m.pop(k, d)`."""
    match node:
        case ast.Subscript(value=mapping, slice=key, ctx=ast.Load()):
            return mapping, key, None
        case ast.Compare(left=key, ops=[ast.In() | ast.NotIn()], comparators=[mapping]):
            return mapping, key, None
        case ast.Call(func=ast.Attribute(value=mapping, attr="get" | "pop"), args=[key, *rest]):
            return mapping, key, next(iter(rest), None)
    return None
