"""Words as Docker and Compose expand them: quotes, escapes and every form of `${NAME…}`."""

import re
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from relnotes.limits import MAX_EXPANDED_CHARS, MAX_EXPANSION_DEPTH, MAX_MATCHED_CHARS

_NAME = re.compile(r"\w+")
_OPERATOR = re.compile(r":?[-+?]|##?|%%?|//?")
_UNKNOWN = "${?}"


class Word(NamedTuple):
    text: str
    lines: tuple[int, ...] = ()
    """Its own line, then those of the variables that filled it in."""


def expand(
    word: Word,
    variables: Mapping[str, Word],
    *,
    escape: str = "\\",
    is_blank: Callable[[str], bool] = lambda _: False,
) -> Word:
    """A variable with no value stays as `${NAME}`, unless it `is_blank`."""
    if len(word.text) <= MAX_EXPANDED_CHARS and {"$", "'", '"', escape}.isdisjoint(word.text):
        return word
    expander = _Expander(word, variables, escape, is_blank)
    text = expander.until("", 0)
    return Word(text if len(text) <= MAX_EXPANDED_CHARS else _UNKNOWN, tuple(dict.fromkeys(expander.lines)))


class _Expander:
    def __init__(
        self, word: Word, variables: Mapping[str, Word], escape: str, is_blank: Callable[[str], bool]
    ) -> None:
        self.lines = list(word.lines)
        self._text, self._at = word.text, 0
        self._variables, self._escape, self._is_blank = variables, escape, is_blank

    def until(self, stops: str, depth: int) -> str:
        parts, quote = [], ""
        while char := self._text[self._at : self._at + 1]:
            if char in stops and not quote:
                break
            self._at += 1
            following = self._text[self._at : self._at + 1]
            if char == quote or (char in "\"'" and not quote):
                quote = "" if quote else char
            elif quote == "'":
                parts.append(char)
            elif char == self._escape and (not quote or following in ('"', "$", char)):
                parts.append(following)
                self._at += 1
            else:
                parts.append(self._variable(depth) if char == "$" else char)
        return "".join(parts)

    def _variable(self, depth: int) -> str:
        if name := self._take(_NAME):
            return self._value(name)
        if not self._text.startswith("{", self._at):
            return "$"
        if depth >= MAX_EXPANSION_DEPTH:
            return _UNKNOWN
        self._at += 1
        name, operator, before = self._take(_NAME), self._take(_OPERATOR), len(self.lines)
        argument, replacement = self.until("/}" if "/" in operator else "}", depth + 1), ""
        if self._text.startswith("/", self._at):
            self._at += 1
            replacement = self.until("}", depth + 1)
        self._at += 1
        if not name or (argument and not operator) or self._at > len(self._text):
            return _UNKNOWN
        known = self._variables.get(name)
        is_set = known is not None and (bool(known.text) or not operator.startswith(":"))
        match operator.lstrip(":"):
            case "-" if not is_set:
                return argument
            case "+" if is_set:
                return argument
            case "?" if not is_set:
                return f"${{{name}}}"
            case "" | "-" | "+" | "?":
                del self.lines[before:]
                return "" if "+" in operator else self._value(name)
        value = self._value(name)
        if "$" in value + argument or len(value) > MAX_MATCHED_CHARS:
            return f"${{{name}}}"
        return _edited(value, operator, argument.replace("[", "[[]"), replacement)

    def _value(self, name: str) -> str:
        known = self._variables.get(name)
        if known is None:
            return "" if self._is_blank(name) else f"${{{name}}}"
        self.lines += known.lines
        return known.text

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match[0] if match else ""


def _edited(value: str, operator: str, pattern: str, replacement: str) -> str:
    cuts = range(len(value) + 1)
    if operator in ("#", "##"):
        found = [cut for cut in cuts if fnmatchcase(value[:cut], pattern)] or [0]
        return value[found[0 if operator == "#" else -1] :]
    if operator in ("%", "%%"):
        found = [cut for cut in cuts if fnmatchcase(value[cut:], pattern)] or [len(value)]
        return value[: found[-1 if operator == "%" else 0]]
    for start in cuts:
        if fnmatchcase(value[start:], f"{pattern}*"):
            end = next((end for end in cuts[:start:-1] if fnmatchcase(value[start:end], pattern)), None)
            if end:
                rest = (
                    _edited(value[end:], operator, pattern, replacement) if operator == "//" else value[end:]
                )
                return value[:start] + replacement + rest
    return value
