"""The signs of deprecation on a definition: its decorators, the warnings in its body, and its docstring."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from relnotes.features.api.facts import Sign
from relnotes.features.api.readers.docstrings import in_docstring
from relnotes.features.api.readers.messages import (
    HINTS,
    PRIVATE_CALL,
    Message,
    Variables,
    is_helper,
    is_warning,
    message_of,
)
from relnotes.features.api.readers.source import (
    Function,
    Lines,
    Source,
    assignments,
    dotted,
    is_on,
    last_name,
    lookup,
    parameters_of,
    statements,
    strings_in,
)

_OF_PARAMETERS = re.compile(r"param|arg|kw|keyword|positional|option|default|value", re.IGNORECASE)
_MAY_DO_NOTHING = re.compile(r"check|maybe|handle|_if_|validate|resolve|process|convert")
_BY_POSITION = re.compile(r"positional|by position|non_?keyword", re.IGNORECASE)
_TEXTS = (ast.Constant, ast.JoinedStr, ast.BinOp)


class Guard(NamedTuple):
    """What must hold for a statement to run."""

    test: ast.expr | None
    """None in a loop or a handler."""
    holds: bool = True


def guarded_calls(
    body: Sequence[ast.stmt], lines: Lines, guards: tuple[Guard, ...] = ()
) -> Iterator[tuple[ast.Call, tuple[Guard, ...]]]:
    """The calls that stand alone or give a value, on those lines. Inner definitions are left out."""
    for node in body:
        if lines.touch(node):
            match node:
                case ast.If():
                    yield from guarded_calls(node.body, lines, (*guards, Guard(node.test)))
                    yield from guarded_calls(node.orelse, lines, (*guards, Guard(node.test, False)))
                case ast.With() | ast.AsyncWith():
                    yield from guarded_calls(node.body, lines, guards)
                case ast.Try():
                    yield from guarded_calls(node.body, lines, guards)
                    for other in (*(handler.body for handler in node.handlers), node.orelse):
                        yield from guarded_calls(other, lines, (*guards, Guard(None)))
                case ast.For() | ast.While():
                    yield from guarded_calls(node.body, lines, (*guards, Guard(None)))
                case ast.Expr() | ast.Assign() | ast.AnnAssign() | ast.Return():
                    if isinstance(node.value, ast.Call):
                        yield node.value, guards
        if isinstance(node, ast.If) and isinstance(node.body[-1], ast.Return):
            guards = (*guards, Guard(node.test, False))


class SignReader:
    def __init__(self, source: Source, full_name: Callable[[str], str]) -> None:
        self._source = source
        self._full_name = full_name
        self.lines = source.lines_with(*HINTS)
        self._private: dict[str, tuple[list[str], list[Sign]]] = {}
        """The file's private functions that warn, with their parameters."""
        private = {
            node.name: ([each.arg for each in node.args.args if each.arg not in ("self", "cls")], signs)
            for node in self.lines.nodes(source.tree)
            if isinstance(node, Function) and re.match(r"_[^_]", node.name)
            if (signs := [sign for sign in self._in_body(node, node.name) if sign.certain])
        }
        if private:
            self._private = private
            self.lines = source.lines_with(*HINTS, PRIVATE_CALL)

    def of_module(self) -> tuple[Sign, ...]:
        alone = [node for node in self._source.tree.body if isinstance(node, ast.Expr)]
        calls = [call for call, _ in guarded_calls(alone, self.lines) if is_warning(call) or is_helper(call)]
        signs = [
            self._sign(call, message)
            for call in calls
            if (message := message_of(call, self._source))
            and (is_warning(call) or "__name__" in message.names or "module" in last_name(call))
        ]
        return (*filter(None, signs), *in_docstring(ast.get_docstring(self._source.tree) or "", "", ()))

    def of_definition(self, node: Function | ast.ClassDef, name: str) -> tuple[Sign, ...]:
        """A constructor's `name` is that of its class."""
        signs = [sign for decorator in node.decorator_list if (sign := self._of_decorator(decorator))]
        if self.lines.touch(node):
            parameters = () if isinstance(node, ast.ClassDef) else tuple(_defaults(node))
            if not isinstance(node, ast.ClassDef):
                signs += self._in_body(node, name)
            signs += in_docstring(ast.get_docstring(node) or "", name, parameters)
        return tuple(signs)

    def of_attribute(self, value: ast.expr | None, name: str, docstring: str) -> tuple[Sign, ...]:
        """For `old = deprecated(new)`, and for one whose documentation says so."""
        if isinstance(value, ast.Call) and is_helper(value) and not _OF_PARAMETERS.search(last_name(value)):
            return (Sign(replacement=message_of(value, self._source).replacement),)
        return tuple(in_docstring(docstring, name, ()))

    def marks_deprecation(self, node: ast.AST) -> bool:
        """Whether it is a helper: a function or a wrapper that always warns, or a warning to give."""
        if not self.lines.touch(node):
            return False
        if isinstance(node, Function | ast.ClassDef):
            if isinstance(node, ast.ClassDef) and node.name.endswith("Warning"):
                return Message(node.name, tuple(map(dotted, node.bases))).says_deprecated
            return any(
                not guards and (sign := self.of_call(call, _variables(inner))) and not sign.via
                for inner in self.lines.nodes(node)
                if isinstance(inner, Function)
                for call, guards in guarded_calls(inner.body, self.lines)
            )
        return Message(" ".join(strings_in(node)), (dotted(node),)).says_deprecated

    def of_call(self, call: ast.Call, variables: Variables | None = None) -> Sign | None:
        if is_warning(call) or is_helper(call):
            return self._sign(call, message_of(call, self._source, variables))
        return None

    def _sign(self, call: ast.Call, message: Message) -> Sign | None:
        names = tuple(map(self._full_name, message.names))
        if is_helper(call) or message._replace(names=names).says_deprecated:
            return Sign(
                replacement=message.replacement, by_position=bool(_BY_POSITION.search(message.subject))
            )
        own = [] if last_name(call) in ("warn", "warning") else [self._full_name(dotted(call))]
        via = tuple(name for name in (*own, *names) if "." in name)
        return Sign(via=via, replacement=message.replacement) if via else None

    def _of_decorator(self, node: ast.expr) -> Sign | None:
        message = message_of(node, self._source)
        keywords = node.keywords if isinstance(node, ast.Call) else []
        allowed = [text for each in keywords if "allow" in (each.arg or "") for text in strings_in(each)]
        words = tuple(text for text in strings_in(node) if text.isidentifier() and text not in allowed)
        if warned := [each for each in keywords if each.arg and re.search(r"warn_on|deprecat", each.arg)]:
            if not is_on(value := warned[0].value):
                return None
            if isinstance(value, ast.Dict | ast.List | ast.Tuple | ast.Set):
                listed = value.keys if isinstance(value, ast.Dict) else value.elts
                return Sign(tuple(filter(None, map(self._source.string, listed))), whole=False)
            return Sign()
        whole = not _OF_PARAMETERS.search(last_name(node))
        # `deprecate_dims` is about `dims`, if there is such a parameter.
        words += tuple(re.findall(r"^_*deprecated?_(\w+)", last_name(node)))
        if not whole:
            words += tuple(each.arg for each in keywords if each.arg)
        sign = Sign(words, whole, replacement=message.replacement)
        sign = sign._replace(by_position=bool(_BY_POSITION.search(last_name(node))))
        if is_helper(node) or (not whole and "renam" in last_name(node)):
            return sign
        name = self._full_name(dotted(node))
        return sign._replace(via=(name,)) if "." in name else None

    def _in_body(self, node: Function, name: str) -> Iterator[Sign]:
        calls = [
            (call, guards)
            for call, guards in guarded_calls(node.body, self.lines)
            if is_warning(call) or is_helper(call) or last_name(call) in self._private
        ]
        if not calls:
            return
        parameters, variables = _defaults(node) | taken_from_keywords(node), _variables(node)
        for call, guards in calls:
            if last_name(call) in self._private and last_name(call) != node.name:
                yield from self._passed_on(call, name, guards, parameters)
            elif sign := self.of_call(call, variables):
                if is_helper(call) and not guards:
                    named = tuple(text for text in strings_in(call) if text in parameters)
                    sure = not (
                        _MAY_DO_NOTHING.search(last_name(call)) or _OF_PARAMETERS.search(last_name(call))
                    )
                    yield sign._replace(parameters=named, certain=sure or bool(named))
                else:
                    yield _narrowed(sign, message_of(call, self._source, variables), name, guards, parameters)

    def _passed_on(
        self, call: ast.Call, name: str, guards: Sequence[Guard], parameters: Mapping[str, str | None]
    ) -> Iterator[Sign]:
        taken, signs = self._private[last_name(call)]
        given = dict(zip(taken, call.args, strict=False)) | {each.arg: each.value for each in call.keywords}
        for sign in signs:
            if sign.whole and not sign.parameters:
                yield _narrowed(sign, message_of(call, self._source), name, guards, parameters)
            elif own := {dotted(given[each]) for each in sign.parameters if each in given} & {*parameters}:
                yield sign._replace(parameters=tuple(sorted(own)), whole=False)


def _narrowed(
    sign: Sign, message: Message, name: str, guards: Sequence[Guard], parameters: Mapping[str, str | None]
) -> Sign:
    """What a warning is about, going by when it is given and by what it names."""
    if not guards:
        return sign
    uses = [use for guard in guards if guard.test for use in _uses(guard.test, guard.holds, parameters)]
    by_value = {parameter for parameter, is_given in uses if not is_given}
    given = {parameter for parameter, is_given in uses if is_given} - by_value
    said = set(re.findall(r"\w+", message.subject)) & {*parameters}
    constants = "_".join(each.lower() for each in message.names if each.rpartition(".")[2].isupper())
    in_constant = {each for each in parameters if f"_{each}_" in f"_{constants}_"}
    if named := (given & said) or (in_constant - by_value) or (set() if said or by_value else given):
        return sign._replace(parameters=tuple(sorted(named)), whole=False)
    if re.match(
        rf"\W*(?:the )?\W*(?:\w+\.)*{name}\W*(?:\w+ )?(?:is|has been) deprecated", message.text, re.I
    ):
        return sign
    named = (said & by_value) or (by_value if len(by_value) == 1 else said)
    return sign._replace(parameters=tuple(sorted(named)), whole=not named, certain=False)


def _uses(test: ast.expr, holds: bool, parameters: Mapping[str, str | None]) -> Iterator[tuple[str, bool]]:
    """Each parameter that a test reads, and whether it only asks that the caller gave it."""
    match test:
        case ast.BoolOp():
            for value in test.values:
                yield from _uses(value, holds, parameters)
        case ast.UnaryOp(op=ast.Not()):
            yield from _uses(test.operand, not holds, parameters)
        case ast.Compare(
            ops=[ast.Is() | ast.IsNot() | ast.Eq() | ast.NotEq() as op], comparators=[other]
        ) if (name := _parameter(test.left)) in parameters:
            differs = isinstance(op, ast.IsNot | ast.NotEq) == holds
            compared, default = ast.unparse(other), parameters[name]
            yield name, compared == default if differs else {compared, default} == {"True", "False"}
        case _ if (name := _parameter(test)) in parameters:
            is_negated = isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.NotIn)
            default = parameters[name]
            yield name, default is not None and (holds != is_negated) == (default != "True")
        case _:
            yield from ((name, False) for node in ast.walk(test) if (name := _parameter(node)) in parameters)


def _parameter(node: ast.AST) -> str:
    """`x`, for `x` and for `kwargs.get("x")`."""
    if (found := lookup(node)) and "kw" in last_name(found[0]):
        return "".join(strings_in(found[1]))
    return node.id if isinstance(node, ast.Name) else ""


def _defaults(node: Function) -> dict[str, str | None]:
    return {
        parameter.arg: ast.unparse(default) if default else None
        for parameter, default in parameters_of(node.args)
        if parameter.arg not in ("self", "cls")
    }


def taken_from_keywords(node: Function) -> dict[str, str | None]:
    if not node.args.kwarg:
        return {}
    return {
        name: ast.unparse(found[2]) if found[2] else "None"
        for inner in ast.walk(node)
        if (found := lookup(inner))
        and dotted(found[0]) == node.args.kwarg.arg
        and (name := _parameter(inner))
    }


def _variables(node: Function) -> Variables:
    """Those that may hold a warning's text."""
    variables = defaultdict(list)
    for inner in statements(node):
        for name, value in assignments(inner):
            if value and (isinstance(value, _TEXTS) or last_name(value) == "format"):
                variables[name].append(value)
    return variables
