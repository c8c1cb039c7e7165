"""Writing Markdown that shows exactly the given text, and finding the code in Markdown."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.text import without_controls

_BACKTICKS = re.compile(r"`+")
# GitHub links what starts so, up to a space or a `<`, and reads no backslash or backtick on the way.
ADDRESS_START = r"(?:(?<![A-Za-z])(?i:https?|ftp)://(?![\x00-/:-@\[-`{-\x7f]|$)|(?<![^\s*_~(>|])www\.)"
_ADDRESS = lazy_pattern(rf"({ADDRESS_START}[^\s\x00-\x1f\x7f<>`]*+)")
_SPECIAL = lazy_pattern(
    # GitHub finds mentions after rendering, so only a code span stops one; a backslash does not.
    r"(?P<mention>(?<![A-Za-z0-9])@[A-Za-z0-9][\w-]*+(?:/[\w-]++(?:\.[\w-]++)*+)?+(?:@[\w-]++(?:\.[\w-]++)*+)*+)"
    r"|(?P<underscores>_++)"
    r"|[\\`*\[\]<>|~$]"
    r"|&(?=#?\w+;)"
)
_MAYBE_SPECIAL = re.compile(r"[@_\\`*\[\]<>|~$&]")
_CLOSERS = {")": "(", "]": "["}
# GitHub takes a longer run for text.
_MAX_BACKTICKS = 80
_BLOCK_START = lazy_pattern(r"[0-9]{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|[-+=](?:[-= ]|$)|>|::)")
_UNESCAPED_PIPE = lazy_pattern(r"(\\.)|\|")
_WEB_ADDRESS = lazy_pattern(r"https?://[^\s<>\\]+")
FENCE = lazy_pattern(r"(?P<lead> *+(?:(?:[-*+]|[0-9]{1,9}[.)]) ++)?)(?P<fence>`{3,}+(?!.*`)|~{3,}+)")
"""What opens a code block, in a list's item or by itself."""
ZERO_WIDTH_SPACE = "\u200b"


@lru_cache(maxsize=8192)
def escape(text: str) -> str:
    """Markdown for one line of plain text. Its code spans are kept, and it mentions no one."""
    if text[:1].isalpha() and not _MAYBE_SPECIAL.search(text):
        return text
    parts = split_code_spans(text)
    has_tag = "<" in text
    for index in range(0, len(parts), 2):
        parts[index] = _escape_prose(parts[index], has_tag, index > 0, index + 1 < len(parts))
    markdown = "".join(parts)
    start = _BLOCK_START.match(markdown)
    return f"{start[0]}\\{markdown[start.end() :]}" if start else markdown


def split_code_spans(text: str) -> list[str]:
    """Prose at the even places, and code spans with their backticks at the odd ones."""
    runs = list(_BACKTICKS.finditer(text))
    closers: list[int | None] = [None] * len(runs)
    nearest: dict[int, int] = {}
    for index in reversed(range(len(runs))):
        closers[index] = nearest.get(len(runs[index][0]))
        nearest[len(runs[index][0])] = index
    parts, done = [], 0
    for run, closer in zip(runs, closers, strict=True):
        if closer is not None and run.start() >= done and len(run[0]) <= _MAX_BACKTICKS:
            parts += [text[done : run.start()], text[run.start() : runs[closer].end()]]
            done = runs[closer].end()
    return [*parts, text[done:]]


def _escape_prose(prose: str, has_tag: bool, after_code: bool, before_code: bool) -> str:
    """Words are at the even places, and addresses at the odd ones."""
    parts = _ADDRESS.split(prose) if "://" in prose or "www." in prose else [prose]
    last, has_tick = len(parts) - 1, "`" in prose
    escaped = [
        _escape_words(part, has_tag, has_tick, after_code and at == 0, before_code and at == last)
        for at, part in enumerate(parts)
    ]
    for at in range(1, last, 2):
        ends_its_word = parts[at + 1].startswith(" ") or not (parts[at + 1] or before_code)
        if escaped[at] != parts[at] or not ends_its_word:
            address = _without_punctuation(parts[at])
            escaped[at] = _autolink(address) + _SPECIAL.sub(_backslash, parts[at][len(address) :])
    return "".join(escaped)


def _without_punctuation(address: str) -> str:
    """Less what ends the sentence, or the bracket that it stands in."""
    unopened = {closer: address.count(closer) - address.count(opener) for closer, opener in _CLOSERS.items()}
    end = len(address)
    while (last := address[end - 1]) in "?!.,:;*'\"" or unopened.get(last, 0) > 0:
        unopened[last] = unopened.get(last, 0) - 1
        end -= 1
    return address[:end]


def _autolink(address: str) -> str:
    """A link that says where it ends."""
    if address == "www":
        return "www\\"
    # Even between angle brackets, `&copy;` is read as an entity.
    spelt = re.sub(r"&(?=#?\w+;)", "&amp;", address)
    if not address.startswith("www."):
        return f"<{spelt}>"
    target = re.sub(r"[\\()]", _backslash, spelt)
    return f"[{_SPECIAL.sub(_backslash, address)}](http://{target})"


def _escape_words(prose: str, has_tag: bool, has_tick: bool, after_code: bool, before_code: bool) -> str:
    def replace(match: re.Match[str]) -> str:
        before, after = prose[match.start() - 1 : match.start()], prose[match.end() : match.end() + 1]
        if match["mention"]:
            # A new span that touched other backticks would fuse with them.
            touches = (after_code and not before) or (before_code and not after) or after == "@" or has_tick
            if touches:
                return match[0].replace("_", "\\_").replace("@", f"@{ZERO_WIDTH_SPACE}")
            return f"`{match[0]}`"
        if (match["underscores"] and before.isalnum() and after.isalnum()) or (
            match[0] == ">" and not has_tag
        ):
            return match[0]
        return _backslash(match)

    return _SPECIAL.sub(replace, prose)


def _backslash(match: re.Match[str]) -> str:
    return "".join(character if character.isalnum() else f"\\{character}" for character in match[0])


def code(text: str) -> str:
    """A code span that holds any text."""
    text = " ".join(without_controls(text).split())
    fence = "`" * (max(map(len, _BACKTICKS.findall(text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text or not text else f"`{text}`"


def fence_for(text: str) -> str:
    """The backticks of a code block that nothing in the text can close."""
    return "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(text))])


def cell(markdown: str) -> str:
    """Fit Markdown into a table cell, where a pipe needs a backslash even inside a code span."""
    return _UNESCAPED_PIPE.sub(lambda match: match[1] or "\\|", " ".join(markdown.split()))


def link(markdown: str, address: str) -> str:
    """A link if the address is on the web, and else the text alone."""
    if not _WEB_ADDRESS.fullmatch(address):
        return markdown
    return f"[{markdown}]({address.replace('(', '%28').replace(')', '%29')})"


def whole_addresses(md: Any) -> None:
    """A plugin for mistune, which unlike GitHub finds emphasis in `https://x.example/__main__.html`."""

    def keep(_inline: Any, found: re.Match[str], state: Any) -> int:
        # Each of our readers shows raw HTML as text.
        state.append_token({"type": "inline_html", "raw": found[0]})
        return found.end()

    md.inline.register("url_link", r"https?://[^\s<\[\]`\\]*[^\s<\[\]`\\?!.,:;*_~'\")]", keep)


def list_item(text: str, mark: str = "- ") -> str:
    """Its further lines are indented under the first, as reStructuredText has them too."""
    return mark + re.sub(r"\n(?=.)", "\n" + " " * len(mark), text)


def closes(fence: str, line: str) -> bool:
    return line.strip().startswith(fence) and not line.strip().strip(fence[0])


def marking_code(lines: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each line, with whether it is part of a fenced block."""
    fence = ""
    for line in lines:
        opened = None if fence or ("```" not in line and "~~~" not in line) else FENCE.match(line)
        yield line, bool(fence or opened)
        if opened:
            fence = opened["fence"]
        elif fence and closes(fence, line):
            fence = ""
