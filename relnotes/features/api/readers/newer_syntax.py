"""Code for a later Python than the one that runs relnotes, respelled so that it parses. Lines keep their numbers."""

import re

from relnotes.features.api.readers.outline import OPAQUE

_OPENING = r"""(?<!\w)(?i:[ft]r?|r[ft])(?P<quote>"{3}|'{3}|["'])"""
_LITERAL = re.compile(rf"{_OPENING}|{OPAQUE}", re.DOTALL)
_IN_A_FIELD = re.compile(rf"{_OPENING}|{OPAQUE}|[][(){{}}:]", re.DOTALL)
_IN_TEXT = re.compile(r"""\\N\{[^{}]*+\}|\\[^{}]|[{}"']""")
_BRACKET = re.compile(rf"{OPAQUE}|[][]", re.DOTALL)
_STATEMENT = re.compile(
    rf"""
    {OPAQUE}
    | ^(?P<indent>[ \t]*+) (?:
        (?P<generic> (?:async[ ]++)? (?:def|class) [ ]++ \w++ ) (?=\[)
      | type [ ]++ (?P<alias> \w++ ) (?= \[ | [ ]*+ = )
      | lazy [ ]++ (?P<imports> import | from ) \b
      | (?P<catch> except\*? ) [ ]++ (?P<caught> [\w.]++ (?: [ ]*+ , [ ]*+ [\w.]++ )++ ) (?= [ ]*+ : )
    )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def in_older_syntax(text: str) -> str:
    return _with_plain_statements(_with_plain_strings(text))


def _with_plain_statements(text: str) -> str:
    """No type parameters, `type` statements, lazy imports or bare lists of exceptions."""
    parts: list[str] = []
    done, at = 0, 0
    while found := _STATEMENT.search(text, at):
        at = found.end()
        if found["indent"] is None:
            continue
        if found["catch"]:
            plain = f"{found['catch']} ({found['caught']})"
        else:
            plain = found["generic"] or found["alias"] or found["imports"]
            at = _end_of_brackets(text, at) if text.startswith("[", at) else at
        parts += text[done : found.end("indent")], plain, _line_breaks(text[found.start() : at])
        done = at
    return "".join([*parts, text[done:]])


def _end_of_brackets(text: str, start: int) -> int:
    depth = 0
    for found in _BRACKET.finditer(text, start):
        depth += {"[": 1, "]": -1}.get(found[0], 0)
        if not depth:
            return found.end()
    raise SyntaxError("'[' was never closed")


def _with_plain_strings(text: str) -> str:
    """An f-string or a t-string keeps its words and loses its fields, which may now hold any code."""
    parts: list[str] = []
    done, at = 0, 0
    while found := _LITERAL.search(text, at):
        at = found.end()
        if found["quote"]:
            words, at = _without_fields(text, at, found["quote"])
            parts += text[done : found.start()], re.sub("[tT]", "f", found[0]), words, found["quote"]
            done = at
    return "".join([*parts, text[done:]])


def _without_fields(text: str, start: int, closing: str) -> tuple[str, int]:
    """The text up to `closing`, and where that ends. A format specification is closed by a brace."""
    parts: list[str] = []
    done, at = start, start
    while found := _IN_TEXT.search(text, at):
        at = found.end()
        if text.startswith(closing, found.start()):
            return "".join([*parts, text[done : found.start()]]), found.start() + len(closing)
        if closing != "}" and text.startswith("{{", found.start()):
            at += 1
        elif found[0] == "{":
            at = _end_of_field(text, at)
            parts += text[done : found.start()], "{0}", _line_breaks(text[found.start() : at])
            done = at
    raise SyntaxError("an f-string was never closed")


def _end_of_field(text: str, at: int) -> int:
    depth = 0
    while found := _IN_A_FIELD.search(text, at):
        at = found.end()
        if found["quote"]:
            at = _without_fields(text, at, found["quote"])[1]
        elif not depth and found[0] in (":", "}"):
            return at if found[0] == "}" else _without_fields(text, at, "}")[1]
        else:
            depth += (found[0] in ("(", "[", "{")) - (found[0] in (")", "]", "}"))
    raise SyntaxError("an f-string was never closed")


def _line_breaks(dropped: str) -> str:
    return "\\\n" * dropped.count("\n")
