"""Griffe's tree of one file, with the statement behind each object."""

import ast
import logging
from itertools import zip_longest
from pathlib import Path
from typing import Any

import griffe

from relnotes.features.api.readers.source import Function, assignments, blocks, dotted

# What griffe cannot make of an annotation is no concern of a release's.
logging.getLogger("griffe").addHandler(logging.NullHandler())


class Visitor(griffe.Visitor):
    """Shows griffe only the statements that can declare a name for users."""

    def __init__(self, module: str, *, is_package: bool) -> None:
        *packages, name = module.split(".")
        parent = None
        for package in packages:
            parent = griffe.Module(package, filepath=Path(package, "__init__.py"), parent=parent)
        path = Path(name, "__init__.py") if is_package else Path(f"{name}.py")
        super().__init__(name, path, "", griffe.Extensions(), parent)
        self.statements: dict[int, ast.AST] = {}
        """By the line that griffe gives an object."""

    def generic_visit(self, node: Any) -> None:
        # Griffe knows only `typing`'s constant, and takes its `else`, which is what runs, for guarded too.
        is_guard = isinstance(node, ast.If) and dotted(node.test).endswith("TYPE_CHECKING")
        is_guarded = self.type_guarded or is_guard
        is_fallback = isinstance(node, ast.If | ast.ExceptHandler)
        for field, block in blocks(node):
            if is_guard and field == "orelse":
                is_guarded = is_fallback = False
            for child, following in zip_longest(block, block[1:]):
                if self._may_declare(child):
                    self.statements.setdefault(child.lineno, child)
                    for decorator in getattr(child, "decorator_list", ())[:1]:
                        self.statements[decorator.lineno] = child
                    self.type_guarded = is_guarded
                    if isinstance(child, ast.Assign | ast.AnnAssign):
                        self.visit(_names_only(child, following, is_fallback))
                    else:
                        child.parent = node
                        self.visit(child)

    def _may_declare(self, node: ast.AST) -> bool:
        match node:
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))) | ast.Expr():
                return False
            case ast.For() | ast.While():
                # Outside a constructor, what a loop assigns is its own scratch.
                return self.current.is_function
        if isinstance(node, Function) and node.name.startswith("_"):
            return self.current.is_module or node.name.endswith("__")
        return True

    def _get_docstring(self, node: Any, *, strict: bool = False) -> griffe.Docstring | None:
        """Only an attribute's is taken from griffe, which is slow to tidy a long one."""
        return super()._get_docstring(node, strict=True) if strict else None


def _names_only(node: ast.Assign | ast.AnnAssign, following: ast.AST | None, is_fallback: bool) -> Any:
    """Griffe would rebuild the value, pass over `a, b = …`, and search the whole parent for the docstring."""
    written = node.targets if isinstance(node, ast.Assign) else [node.target]
    targets = [each for target in written for each in getattr(target, "elts", [target])]
    value: Any = node.value if "__all__" in dict(assignments(node)) else None
    bare: Any = ast.copy_location(ast.Assign(targets, value), node)
    # Under an `if` or an `except`, griffe lets an earlier definition stand.
    kind: Any = ast.If if is_fallback else ast.Module
    bare.parent = kind(body=[bare, following])
    return bare
