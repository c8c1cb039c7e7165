"""The parts of a pull request's description, or of a commit's body, that an editor needs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from relnotes.formats.markdown import marking_code
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.release_note import without_comments

_MOST_DETAILS = 600
# A heading, or a line in bold. `git commit` drops lines that start with `#`, so people type bare questions too.
_HEADING = re.compile(
    r" {0,3}+(?:#{1,6} ++(?P<marked>.+)"
    r"|(?:[-*] )?\*\*(?P<bold>[^*]{3,100}?[?:])(?:\*\*:?)(?P<rest>.*)|\*\*(?P<alone>[^*]{3,100})\*\*:? *+$"
    r"|(?P<asked>(?:Does|Do|Is|Are|How|What|Why|Any) [^.?]{5,100}\?)(?P<answer>.*)"
    r"|(?P<labelled>(?i:user[ -](?:facing|visible) changes?|(?:upgrade|migration) (?:notes?|guide|steps)))[?:]"
    r"(?P<said>.*))"
)
_END = re.compile(
    r" *+(?:-{3,}+ *+$|(?i:[\w-]+-by|change-id):|\(cherry[ -]picked from |\* .* \(#\d++\)$)"
    # What bots stamp on a description: `- kestrel version: v1.2`, `- kestrel main: https://…`.
    r"|[-*] \S++ (?:version|main):(?: \S++)? *+$"
)
_ASKS_OF_USERS = re.compile(
    r"\b(?:user[ -](?:facing|visible)|breaking|incompatible|(?:public )?api) changes?\b"
    r"|\buser impact\b|\baffect users\b",
    re.IGNORECASE,
)
_ASKS_FOR_STEPS = re.compile(
    r"[\W\d]*+(?:(?:upgrade|upgrading|migration)(?: (?:notes?|guide|steps|path|instructions))?"
    r"|how to (?:upgrade|migrate)|action required)\W*+",
    re.IGNORECASE,
)
_ASKS_WHY = re.compile(
    r"\b(?:why|what|summary|description|motivation|purpose|overview|rationale|context|problem)\b",
    re.IGNORECASE,
)
_UNTICKED = lazy_pattern(r"^ *+[-*] \[ \].*\n?", re.MULTILINE)
# Screenshots, alone or in a table of before and after, say nothing in a sentence.
_PICTURES = lazy_pattern(r"^ *+(?:\|.*|<img\b.*|!\[.*|https?://\S++ *+)$\n?", re.MULTILINE)
_TICK = re.compile(r"\A[-*] \[[xX]\] ")
_YES = lazy_pattern(
    r"[*_`]*+y(?:es|eah|ep)?\b(?: ?\([^()]*+\))?[*_`.,:;!，。：—–]*+(?: [—–-](?= ))?\s*+", re.IGNORECASE
)
_NO = re.compile(
    r"[\W_]*+(?:$|(?:no|nope|none|nothing|(?:should )?not|n/?a|false|does ?n[o']t|it does ?n[o']t"
    r"|there (?:is|are) no|todo|tbd|doc(?:s|umentation)?(?: links?)?[ -]only"
    r"|this (?:\w++ )?(?:does ?n[o']t|is (?:an? )?(?:internal|not)))(?![a-z]))",
    re.IGNORECASE,
)
_STILL_YES = re.compile(r"no longer\b", re.IGNORECASE)
_NO_PROSE = re.compile(
    r"[-*+>|!<\[]|\d++[.)] |```|~~~|(?:clos|fix|resolv)e[sd]:? \S++$|https?://\S++$", re.IGNORECASE
)


class Answer(NamedTuple):
    """What an author said to a question such as "Does this introduce any user-facing change?"."""

    text: str
    """As it was written, less its "Yes". It may be empty."""
    is_yes: bool
    """False where it only describes something."""
    gives_steps: bool = False
    """It stands under a heading such as "Migration"."""


class _Part(NamedTuple):
    heading: str
    text: str


class Description:
    def __init__(self, body: str) -> None:
        # An example's comment that never closes hides the rest, as it does on GitHub.
        self._whole = without_comments(body).partition("\n<!--")[0]
        self._parts = list(_parts(self._whole))

    @property
    def text(self) -> str:
        """What its author says: without the questions about users that are blank or answered with no."""
        text = self._whole
        for heading, answer in self._parts:
            if _is_no(answer) and _ASKS_OF_USERS.search(heading):
                text = text.replace(heading, "", 1)
        return text

    def answer(self) -> Answer | None:
        """None where the question is not asked, not answered, or answered with no."""
        found = None
        for heading, text in self._parts:
            gives_steps = bool(_ASKS_FOR_STEPS.fullmatch(heading))
            if not gives_steps and not _ASKS_OF_USERS.search(heading.replace("_", "")):
                continue
            text = _TICK.sub("", _UNTICKED.sub("", _PICTURES.sub("", text)).strip())
            if yes := _YES.match(text):
                answer = Answer(text[yes.end() :], True, gives_steps)
            elif _is_no(text):
                continue
            else:
                answer = Answer(text, False, gives_steps)
            if gives_steps:
                return answer
            found = found or answer
        return found

    def details(self) -> str | None:
        """The paragraph that says why, as one line of plain text."""
        telling = [part for part in self._parts if _ASKS_WHY.search(part.heading)]
        telling.sort(key=lambda part: "why" not in part.heading.lower())
        for part in (*telling, *(part for part in self._parts if not part.heading)):
            for paragraph in part.text.split("\n\n"):
                text = " ".join(paragraph.split())
                if " " in text and not _NO_PROSE.match(text):
                    return (
                        text if len(text) <= _MOST_DETAILS else f"{text[:_MOST_DETAILS].rpartition(' ')[0]}…"
                    )
        return None


def _is_no(text: str) -> bool:
    return bool(_NO.match(text)) and not _STILL_YES.match(text)


def _parts(text: str) -> Iterator[_Part]:
    heading: str | None = ""
    lines: list[str] = []
    for line, in_code in marking_code(text.split("\n")):
        found = None if in_code else _HEADING.match(line)
        if found and found["alone"] and _YES.match(line):
            found = None
        if not found and (in_code or not _END.match(line)):
            lines.append(line)
            continue
        if heading is not None:
            yield _Part(heading, "\n".join(lines).strip())
        heading, lines = None, []
        if found:
            written, *rest = filter(None, found.groups())
            heading, mark, after = written.partition("?")
            lines = [(after + "".join(rest)).lstrip("*_: ")] if mark or rest else []
    if heading is not None:
        yield _Part(heading, "\n".join(lines).strip())
