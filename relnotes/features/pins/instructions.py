"""A Dockerfile's syntax: instructions, their words and here-documents, and the commands of a script."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from relnotes.features.pins.expansion import Word

Line = tuple[int, str]

_BACKTICK_ESCAPE = re.compile(
    r"(?:[ \t]*+#[ \t]*+(?!escape)\w++[ \t]*+=.*+\n)*+[ \t]*+#\s*+escape\s*+=\s*+`", re.I
)
_QUOTED = r"""\\.|"(?:\\.|[^"\\])*+"|'[^']*+'|\$\{(?:[^{}]|\{[^{}]*+\})*+\}"""
_WORD = re.compile(rf"(?:{_QUOTED}|\S)++")
_SHELL_WORD = re.compile(rf"#.*+|(?:{_QUOTED}|\$\([^()]*+\)|[^\s;&|()])++|[;&|()\n]")
_HEREDOC = re.compile(r"""(?<![^\s0-9])<<-?[ \t]*+(?:"([^"\n]++)"|'([^'\n]++)'|\\?([^\s<>;&|()]++))""")
_JSON_STRING = re.compile(r'"(?:\\.|[^"\\])*+"')


@dataclass(frozen=True)
class Instruction:
    lines: list[Line]
    """Without the marks that continue them."""
    heredocs: list[list[Line]]

    def mentions(self, text: str) -> bool:
        return any(text in "".join(part for _, part in lines) for lines in (self.lines, *self.heredocs))

    @cached_property
    def words(self) -> list[Word]:
        return list(_find(_WORD, self.lines))

    @property
    def exec_form(self) -> list[Word] | None:
        """The arguments of `["pip", "install", …]`, each in quotes, as no shell expands them."""
        words = [word.text for word in self.words[1:]]
        while words and words[0].startswith("--"):
            del words[0]
        try:
            arguments = json.loads(" ".join(words)) if words and words[0].startswith("[") else None
        except (ValueError, RecursionError):
            return None
        if not isinstance(arguments, list) or not all(isinstance(each, str) for each in arguments):
            return None
        places = list(_find(_JSON_STRING, self.lines))[-len(arguments) :]
        quoted = ("'" + each.replace("'", "'\"'\"'") + "'" for each in arguments)
        return [Word(text, place.lines) for text, place in zip(quoted, places, strict=False)]


def escape_of(text: str) -> str:
    return "`" if _BACKTICK_ESCAPE.match(text) else "\\"


def instructions(lines: Sequence[Line], escape: str, *, is_script: bool = False) -> Iterator[Instruction]:
    """Also parts the lines of a shell script, where any command may open a here-document."""
    last_seen = {text.strip(): index for index, (_, text) in enumerate(lines)}
    parts: list[Line] = []
    index = 0
    while index < len(lines):
        number, text = lines[index]
        text, index = text.rstrip(), index + 1
        if not text or text.lstrip().startswith("#"):
            continue
        parts.append((number, text.removesuffix(escape)))
        if text.endswith(escape):
            continue
        whole, heredocs = "".join(part for _, part in parts), []
        if "<<" in whole and (is_script or whole.split()[0].upper() in ("RUN", "COPY", "ADD", "ONBUILD")):
            for name in ("".join(groups) for groups in _HEREDOC.findall(whole)):
                if last_seen.get(name, -1) >= index:
                    end = next(at for at in range(index, len(lines)) if lines[at][1].strip() == name)
                    heredocs.append(list(lines[index:end]))
                    index = end + 1
        yield Instruction(parts, heredocs)
        parts = []
    if parts:
        yield Instruction(parts, [])


def commands(lines: Sequence[Line]) -> Iterator[list[Word]]:
    """The simple commands of one line of shell, without its comment."""
    command: list[Word] = []
    for word in _find(_SHELL_WORD, lines):
        if word.text[0] not in "#;&|()\n":
            command.append(word)
        elif command:
            yield command
            command = []
    if command:
        yield command


def _find(pattern: re.Pattern[str], lines: Sequence[Line]) -> Iterator[Word]:
    ends = list(accumulate(len(text) for _, text in lines))
    for match in pattern.finditer("".join(text for _, text in lines)):
        yield Word(match[0], (lines[bisect_right(ends, match.start())][0],))
