"""An author's Markdown, made fit to be a list item of the notes.

Its markup stays. What it cannot do is add raw HTML, a heading, a link that runs a script, a runner's
command or a mass mention, or leave a block open over what follows it.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from relnotes.formats.markdown import ADDRESS_START, FENCE, ZERO_WIDTH_SPACE, closes, escape, link
from relnotes.formats.text import without_controls
from relnotes.limits import MAX_NOTE_EXPANSION_CHARS, MAX_NOTE_MENTIONS

_RUNNER_COMMAND = re.compile(r"^(\s*+:)(?=:)|(##)(?=\[)", re.MULTILINE)
_HEADING = re.compile(r"(?P<lead>(?:[ >]|[-*+] )*+)#{1,6} ++(?P<text>.*?)(?: #++)?")
_RULE = re.compile(r" *+(?:=++|-{2,}+|-)")
_OWN_LINE = re.compile(r" *+(?:[-*+] |[0-9]{1,9}[.)] |[>|]|#{1,6} |:?-{3}|={2})")
_DEFINITION = re.compile(r"^ *+\[(?P<label>[^\]\n^]++)\]: *+<?(?P<address>[^\s>]++).*+\n?", re.MULTILINE)
_SPAN = r"(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
_AUTOLINK = r"<(?i:https?|ftp)://[^\s<>`]++>"
_REFERENCE = re.compile(rf"{_SPAN}|(?<!\\)\[(?P<text>[^\[\]]++)\](?:\[(?P<label>[^\[\]]*+)\]|(?![(:]))")
_COMMENT = re.compile(rf"(?P<code>{_SPAN})|(?s:<!--.*?-->|(?P<unclosed><!--.*+))")
_INLINE = re.compile(
    r"(?:\\?@|&(?:commat|#0*+64|#[xX]0*+40);)(?P<login>[A-Za-z0-9][\w-]*+(?:/[\w.-]*\w)?(?:@[\w.-]*\w)*+)"
    rf"|(?P<kept>\\.|{_SPAN}|{_AUTOLINK}|\bhttps?://[A-Za-z0-9][^\s<>`\[\]\\]*+|[A-Za-z0-9]@)"
    r"|\](?:\((?! *+<?(?:https?://|mailto:|[\w./#?=%~+-]*+[ )]))|:)"
    r"|<(?=[A-Za-z/!?])|`"
)
_ADDRESS = re.compile(
    rf"\\[!-/:-@\[-`{{-~]|{_SPAN}|{_AUTOLINK}"
    rf"|{ADDRESS_START}(?:[^ <`\\]|\\[^ <`])*+(?=(?P<next>\\?[<`])?)"
)
_PLAIN_ADDRESS = re.compile(r"(?<![(<\\])https?://[^\s<>()\[\]\\]++")
_EVERYONE = ("all", "here", "channel", "everyone")


def link_definitions(markdown: str) -> dict[str, str]:
    return {found["label"].casefold(): found["address"] for found in _DEFINITION.finditer(markdown)}


def safe_markdown(markdown: str, definitions: Mapping[str, str] | None = None) -> str:
    """Wrapped lines are joined, as a release page would break at each. `definitions` are its file's."""
    addresses = _addresses_for(markdown, definitions or {})
    parts = list(_parts(without_controls(markdown).expandtabs(4)))
    prose = " ".join(text for text, is_code in parts if not is_code)
    logins = {found["login"] for found in _INLINE.finditer(prose) if found["login"] and _starts_word(found)}
    few = len(logins) <= MAX_NOTE_MENTIONS
    text = "\n".join(text if is_code else _prose(text, addresses, few) for text, is_code in parts).strip()
    return plain_text(text) if _hides_danger(text, logins) else _without_commands(text)


def plain_text(markdown: str) -> str:
    """Every word of it on one line, with no markup."""
    return _without_commands(escape(" ".join(without_controls(markdown).replace("`", "").split())))


def marks_in(markdown: str) -> int:
    """A measure of how long `safe_markdown` may take, which is the same in every run."""
    return sum(map(markdown.count, "\n`*_[]<>|#@\\-+"))


def _without_commands(text: str) -> str:
    return _RUNNER_COMMAND.sub(rf"\1\2{ZERO_WIDTH_SPACE}", text)


def _addresses_for(markdown: str, definitions: Mapping[str, str]) -> dict[str, str]:
    own = link_definitions(markdown)
    labels = map(str.casefold, re.findall(r"\[([^\[\]]++)\]", " ".join(markdown.split())))
    used = [(label, address) for label in labels if (address := own.get(label) or definitions.get(label))]
    return dict(used) if sum(len(address) for _, address in used) <= MAX_NOTE_EXPANSION_CHARS else {}


def _parts(markdown: str) -> Iterator[tuple[str, bool]]:
    """Runs of prose, and fenced blocks, each of which is closed."""
    lines: list[str] = []
    opened = None
    for line in map(str.rstrip, markdown.split("\n")):
        if opened is None and (opened := FENCE.match(line)):
            if lines:
                yield "\n".join(lines), False
            lines = [line]
        elif opened and closes(opened["fence"], line):
            yield "\n".join([*lines, " " * len(opened["lead"]) + opened["fence"]]), True
            lines, opened = [], None
        elif opened and line[: len(opened["lead"])].strip():
            # Less indented than its fence, it would end the list's item and the block with it.
            lines.append(" " * len(opened["lead"]) + line.lstrip())
        else:
            lines.append(line)
    if opened:
        lines.append(" " * len(opened["lead"]) + opened["fence"])
    yield "\n".join(lines), bool(opened)


def _prose(text: str, addresses: Mapping[str, str], may_mention: bool) -> str:
    def inlined(found: re.Match[str]) -> str:
        address = addresses.get((found["label"] or found["text"] or "").casefold())
        return link(found["text"], address) if address else found[0]

    def defused(found: re.Match[str]) -> str:
        if found["kept"]:
            return found[0]
        if not (login := found["login"]):
            return f"{found[0][:-1]}\\{found[0][-1]}"
        if not _starts_word(found) or (may_mention and "/" not in login and login.lower() not in _EVERYONE):
            return found[0]
        touches_code = "`" in found.string[max(found.start() - 1, 0) : found.end() + 1]
        return f"@{ZERO_WIDTH_SPACE}{login}" if touches_code else f"`@{login}`"

    text = _DEFINITION.sub("", _COMMENT.sub(lambda found: found["code"] or found["unclosed"] or "", text))
    lines = (_REFERENCE.sub(inlined, line) if addresses else line for line in _unwrapped(text))
    return "\n".join(_INLINE.sub(defused, with_addresses_ended(line)) for line in lines)


def with_addresses_ended(line: str) -> str:
    """A bare address would take with it the backtick or the backslash that keeps what follows from being HTML."""
    return _ADDRESS.sub(_ended, line) if "://" in line or "www." in line else line


def _ended(found: re.Match[str]) -> str:
    if not found["next"]:
        return found[0]
    return f"<{found[0]}>" if _PLAIN_ADDRESS.fullmatch(found.string, *found.span()) else f"{found[0]} "


def _starts_word(found: re.Match[str]) -> bool:
    before = found.string[found.start() - 1 : found.start()]
    return not (before.isascii() and before.isalnum())


def _unwrapped(text: str) -> list[str]:
    lines: list[str] = []
    is_open = False
    for line in map(str.rstrip, text.split("\n")):
        if heading := _HEADING.fullmatch(line):
            lines += [f"{heading['lead']}**{heading['text']}**", ""]
            is_open = False
        elif is_open and _RULE.fullmatch(line):
            lines.append("")
            is_open = False
        elif is_open and line and not _OWN_LINE.match(line):
            lines[-1] += f" {line.lstrip()}"
        elif line or not lines or lines[-1]:
            is_indented_code = line.startswith("    ") and not is_open and not _OWN_LINE.match(line)
            is_open = bool(line) and not is_indented_code and "|" not in (line.lstrip()[0], line[-1])
            lines.append(line)
    return lines


@cache
def _parser() -> Any:
    import mistune

    return mistune.create_markdown(renderer=None, plugins=["table"])


def _hides_danger(markdown: str, logins: set[str]) -> bool:
    """What was taken for code above may be none, where blocks nest oddly. A real parser has the last word."""
    if "`" not in markdown and "~~~" not in markdown:
        return False
    if not re.search(r"<[A-Za-z/!?]|@|\]\((?!https?:)", markdown):
        return False

    def walk(tokens: Any) -> Iterator[Any]:
        for token in tokens:
            yield token
            yield from walk(token.get("children", ()))

    for token in walk(_parser()(markdown)):
        if token["type"] in ("inline_html", "block_html"):
            return True
        if re.match(r"(?!https?:|mailto:)[\w+.-]++:", token.get("attrs", {}).get("url", "")):
            return True
        found = _INLINE.finditer(token["raw"]) if token["type"] == "text" else ()
        if any(each["login"] and each["login"] not in logins and _starts_word(each) for each in found):
            return True
    return False
