"""The names that a module's `__getattr__` serves: lazily, or with a warning."""

import ast
from collections.abc import Callable, Iterator

from relnotes.features.api.facts import Definition
from relnotes.features.api.readers.deprecations import SignReader, guarded_calls
from relnotes.features.api.readers.source import Source, dotted, strings_in


def served_names(
    hook: ast.FunctionDef, source: Source, signs: SignReader, imported: Callable[[ast.AST, str], str | None]
) -> dict[str, Definition]:
    served = {}
    for names, body in _branches(hook.body, hook, source):
        if isinstance(body[-1], ast.Raise) and not any(
            isinstance(n, ast.Return) for s in body for n in ast.walk(s)
        ):
            continue  # It only explains that the name is gone.
        calls = guarded_calls(body, signs.lines)
        found = tuple(sign for call, _ in calls if (sign := signs.of_call(call)))
        for name in names:
            target = next(filter(None, (imported(node, name) for node in body)), None)
            served[name] = Definition("served", target, signs=found)
    return served


def _branches(
    body: list[ast.stmt], hook: ast.FunctionDef, source: Source
) -> Iterator[tuple[list[str], list[ast.stmt]]]:
    """The names that each `if` picks out, with what then runs."""
    asked = [argument.arg for argument in (*hook.args.posonlyargs, *hook.args.args)][:1]
    plain = [node for node in body if not isinstance(node, ast.If)]
    picked = False
    for at, node in enumerate(body):
        if not isinstance(node, ast.If):
            continue
        for test in ast.walk(node.test):
            if isinstance(test, ast.Compare) and [dotted(test.left)] == asked:
                picked = True
                is_negated = isinstance(test.ops[0], ast.NotIn | ast.NotEq)
                if then := (node.orelse or body[at + 1 :]) if is_negated else node.body:
                    yield _names(test.comparators[0], source), then
        yield from _branches(node.orelse, hook, source)
    if not picked and body is hook.body and plain:
        # It looks the name up in a table.
        tables = (node for node in ast.walk(hook) if isinstance(node, ast.Name) and node.id != "__all__")
        yield [name for table in tables for name in _names(table, source)], body


def _names(node: ast.expr, source: Source) -> list[str]:
    node = source.constants.get(dotted(node).removesuffix(".keys"), node)
    listed = [key for key in node.keys if key] if isinstance(node, ast.Dict) else [node]
    return [text for each in listed for text in strings_in(each) if text.isidentifier()]
