"""A file's text without what no reader looks at. That is most of it, and a text costs less to cut than to parse."""

import re
from collections.abc import Sequence

from relnotes.features.api.readers import messages

_STRING = "|".join(
    rf"{q * 3}(?:[^{q}\\]++|\\.|{q}(?!{q * 2}))*+{q * 3}|{q}(?:[^{q}\\\n]++|\\.)*+{q}" for q in "\"'"
)
_COMMENT = r"\#[^\n]*+"
OPAQUE = rf"{_STRING}|{_COMMENT}|\\."
_LINE_END = rf"[ \t]*+(?:{_COMMENT})?\n"
# A line break within a function: the next line is indented further, holds no code, or closes a bracket.
_GOES_ON = r"\n(?=(?P=indent)[ \t]|[ \t]*+[\n\#)\]])"
_FUNCTION = re.compile(
    rf"""
    {OPAQUE}  # Passed over, as it may hold what looks like a function.
    | \n (?P<indent>[ \t]*+) (?:async[ ]+)? def[ ]+ (?P<name>\w+)
      (?: [^\n"'\#\\:]++ | {OPAQUE} | {_GOES_ON} | :(?!{_LINE_END}) )*+
      (?: :  # A function on one line has no more.
        (?: (?:{_LINE_END})++ [ \t]++ (?P<docstring> r?(?:{_STRING}) ) (?={_LINE_END}) )?
        (?P<body> (?: [^\n"'\#\\]++ | {OPAQUE} | {_GOES_ON} )*+ )
      )?
    """,
    re.VERBOSE | re.DOTALL,
)
_PRIVATE_CALL = re.compile(messages.PRIVATE_CALL)
# Their bodies declare names.
_ALWAYS_READ = ("__init__", "__getattr__")


def outline(text: str, hints: Sequence[str]) -> str:
    """A function keeps its body only where that has a hint, and its docstring only where that deprecates.

    Functions are told by their indentation. Where that misleads, a bracket is left without its partner,
    so the outline does not parse.
    """
    text = f"\n{text}"
    functions = [(match, match["body"].lower()) for match in _FUNCTION.finditer(text) if match["body"]]
    # To call a private function that warns is to warn.
    warners = {match["name"].lower() for match, body in functions if any(h in body for h in messages.HINTS)}
    searches = [re.compile(hint).search for hint in hints]
    parts: list[str] = []
    done = 0
    for match, body in functions:
        docstring = match["docstring"]
        if docstring and "deprecated" not in docstring:
            parts += text[done : match.start("docstring")], '""'
            done = match.end("docstring")
        if not (
            match["name"] in _ALWAYS_READ
            or any(search(body) for search in searches)
            or (warners and not warners.isdisjoint(_PRIVATE_CALL.findall(body)))
        ):
            parts += text[done : match.start("body")], "" if docstring else " pass"
            done = match.end()
    return "".join([*parts, text[done:]])
