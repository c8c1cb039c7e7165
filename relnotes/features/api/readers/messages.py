"""Telling a call that warns of a deprecation, and reading what it says."""

import ast
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from relnotes.features.api.readers.source import Source, dotted, last_name, strings_in

HINTS = ("warn", "deprec")
PRIVATE_CALL = r"(_(?<!\w_)\w++)\("
_DEPRECATION = re.compile(
    r"deprec[ai]t|removed_?in_?[a-z]*\d|(?:will|to) be removed|scheduled for removal|(?:been|was|is) renamed"
    r"|is obsolete",
    re.IGNORECASE,
)
_WARNS = re.compile(r"_*warn(?:ing)?(?:_\w+)?|\w+_warn(?:ing)?")
# These ask about a deprecation, silence one or only build one.
_NOT_A_HELPER = re.compile(
    r"(?:^|_)(?:is|has|get|ignore|suppress|silence|filter|catch|expect|assert|format|no|not|non|without)_"
    r"|(?:Warning|Error)$|_(?:message|msg|text)$|^_*[A-Z]\w*(?:Action|Option)$"
)
_ADVICE = re.compile(
    r"\b(?:use|using|in favou?r of|replaced (?:by|with)|renamed to)\b(?<!^use)(?<!^using)", re.I
)
_REPLACEMENT = re.compile(
    r"(?:\b[Uu]se|in favou?r of|replaced (?:by|with)|renamed to) (?:the )?"
    r"(?::\w+:)?(?P<quote>[`'\"]*)~?(?P<name>-{0,2}[A-Za-z][\w.-]*\w)(?:\(\))?(?P=quote)"
    r"(?P<end> instead|\.?$|[.,;](?= )| (?:argument|parameter|keyword|method|function|class|property|attribute))"
)

Variables = Mapping[str, Sequence[ast.expr]]
"""What a function assigns to each name, in order."""


class Message(NamedTuple):
    text: str
    names: tuple[str, ...]
    """The dotted names that it is made of, such as its category."""

    @property
    def says_deprecated(self) -> bool:
        return bool(_DEPRECATION.search(" ".join((self.text, *self.names))))

    @property
    def subject(self) -> str:
        """The text, less its advice."""
        return _ADVICE.split(self.text)[0]

    @property
    def replacement(self) -> str | None:
        match = _REPLACEMENT.search(" ".join(self.text.split()))
        if match and (match["quote"] or re.search(r"[_.]|^-|[a-z][A-Z]", match["name"])):
            return match["name"]
        return None


def is_warning(call: ast.Call) -> bool:
    return bool(_WARNS.fullmatch(last_name(call)))


def is_helper(node: ast.AST) -> bool:
    """By its name, a call or a decorator that deprecates something."""
    name = last_name(node)
    is_named = "deprec" in name.lower() or re.search(
        r"(?:^|\.)_?deprecat\w+\.(?:warn|function|class)", dotted(node)
    )
    return bool(is_named) and not _NOT_A_HELPER.search(name)


def message_of(node: ast.expr, source: Source, variables: Variables | None = None) -> Message:
    """All that a call is given, with the texts of the variables that it names."""
    given = [*node.args, *(each.value for each in node.keywords)] if isinstance(node, ast.Call) else []
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Call):
        given.insert(0, node.func)
    texts, names = [], []
    for argument in given:
        texts += strings_in(argument)
        if name := dotted(argument).removesuffix(".format"):
            names.append(name)
            above = (each for each in reversed((variables or {}).get(name, ())) if each.lineno <= node.lineno)
            if value := next(above, None) or source.constants.get(name):
                texts += strings_in(value)
                names += filter(None, [dotted(value)])
    return Message(" ".join(texts), tuple(names))
