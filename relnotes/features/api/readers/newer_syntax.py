"""Code for a later Python than the one that runs relnotes, respelled so that it parses. Lines keep their numbers."""

import re

from relnotes.features.api.readers.outline import OPAQUE

_OPENING = r"""(?<!\w)(?i:[ft]r?|r[ft])(?P<quote>"{3}|'{3}|["'])"""
_LITERAL = re.compile(rf"{_OPENING}|{OPAQUE}", re.DOTALL)
_IN_A_FIELD = re.compile(rf"{_OPENING}|{OPAQUE}|[][(){{}}:]", re.DOTALL)
_IN_RAW_TEXT = re.compile(r"""\\[^{}]|[{}"']""")
_IN_TEXT = re.compile(rf"\\N\{{[^{{}}]*+\}}|{_IN_RAW_TEXT.pattern}")
_GAP = r"(?:[ \t]|\\\n)"
_BRACKET = re.compile(rf"{OPAQUE}|[][]", re.DOTALL)
_STATEMENT = re.compile(
    rf"""
    {OPAQUE}
    | (?: ^ | [:;] ) [ \t]*+ (?P<statement>
        (?P<generic> (?:async {_GAP}++)? (?:def|class) {_GAP}++ \w++ ) {_GAP}*+ (?=\[)
      | type {_GAP}++ (?! (?:and|else|if|in|is|or) \b ) (?P<alias> \w++ ) {_GAP}*+ (?= [\[=] )
      | lazy {_GAP}++ (?P<imports> import | from ) \b
      | except \b {_GAP}*+ \*? (?P<caught> (?: [^\n:\#"'\\] | \\\n )++ )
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
        if caught := found["caught"]:
            if "," not in caught or not text.startswith(":", at) or re.search(r"\bas\b", caught):
                continue
            parts += text[done : found.start("caught")], f"({caught})"
        elif kept := found["generic"] or found["alias"] or found["imports"]:
            at = _end_of_brackets(text, at) if text.startswith("[", at) else at
            start, plain = found.start("statement"), " ".join(kept.replace("\\", " ").split())
            parts += text[done:start], plain, _line_breaks(text[start:at])
        else:
            continue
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
            words, at = _without_fields(text, at, found["quote"], is_raw="r" in found[0].lower())
            parts += text[done : found.start()], re.sub("[tT]", "f", found[0]), words, found["quote"]
            done = at
    return "".join([*parts, text[done:]])


def _without_fields(text: str, start: int, closing: str, *, is_raw: bool = False) -> tuple[str, int]:
    """The text up to `closing`, and where that ends. A format specification is closed by a brace."""
    parts: list[str] = []
    done, at = start, start
    while found := (_IN_RAW_TEXT if is_raw else _IN_TEXT).search(text, at):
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
            at = _without_fields(text, at, found["quote"], is_raw="r" in found[0].lower())[1]
        elif not depth and found[0] in (":", "}"):
            return at if found[0] == "}" else _without_fields(text, at, "}")[1]
        else:
            depth += (found[0] in ("(", "[", "{")) - (found[0] in (")", "]", "}"))
    raise SyntaxError("an f-string was never closed")


def _line_breaks(dropped: str) -> str:
    return "\\\n" * dropped.count("\n")
