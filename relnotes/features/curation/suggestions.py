"""What `curate` tells the editor, as comments in the file: the review list, and themes to lead with."""

import json
import re
from collections.abc import Callable, Collection, Sequence

from relnotes.features.curation.file_text import written_name
from relnotes.features.curation.names import spoken
from relnotes.formats.seal import digest
from relnotes.formats.text import SavedText
from relnotes.model.document import Headline, Release, ReviewItem

_THEMES = "The largest themes, as a start for what leads the notes. To use them, uncomment and reword:"
_REVIEW = (
    "To check, most urgent first. A ruling under `changes` closes an item, as does `NUMBER: {dismiss: true}`."
)
_REVIEW_LINE = re.compile(r"^# review: .*\n?", re.MULTILINE)
_SEALED = re.compile(r"(?P<words>.*) (?P<seal>\[[0-9a-f]{4}\])\s*")
_EMPTY_LIST = re.compile(rf"(?:^\r?\n)?^# {re.escape(_REVIEW)}\r?\n(?=\r?\n|\Z)", re.MULTILINE)
_GUIDE_END = re.compile(r"^summary:", re.MULTILINE)


def with_suggestions(text: str, release: Release, themes: Sequence[Headline], *, is_new: bool) -> str:
    """They open a new file. Later items follow the earlier ones, and closed ones go, unless a person has
    written on their line."""
    wanted = _comments(release, release.review)
    text = _without(text, lambda words: words not in wanted)
    said = "".join(_REVIEW_LINE.findall(text))
    lines = [f"{words} {_seal(words)}" for words in wanted if words not in said]
    newline = SavedText(text).newline
    if earlier := list(_REVIEW_LINE.finditer(text)):
        is_open = lines and not earlier[-1][0].endswith("\n")
        return _inserted(text, earlier[-1].end(), ["", *lines] if is_open else lines, newline)
    text = _EMPTY_LIST.sub("", text)
    paragraphs = [[_comment(_REVIEW), *lines]] if lines else []
    if is_new and (opening := _GUIDE_END.search(text)):
        paragraphs += [list(map(_comment, (_THEMES, "headlines:", *map(_offered, themes))))] if themes else []
        return _inserted(text, opening.start(), [line for p in paragraphs for line in (*p, "")], newline)
    gap = [""] if text.endswith("\n") else ["", ""]
    return _inserted(text, len(text), [line for p in paragraphs for line in (*gap, *p)], newline)


def has_review_comments(text: str) -> bool:
    return bool(_REVIEW_LINE.search(text))


def without_review_comments(text: str, release: Release, closed: Sequence[ReviewItem]) -> str:
    """The last one takes the list's heading along."""
    text = _without(text, _comments(release, closed).__contains__)
    return text if has_review_comments(text) else _EMPTY_LIST.sub("", text)


def _comments(release: Release, items: Sequence[ReviewItem]) -> Collection[str]:
    titles = {change.id: change.title for change in release.changes}
    return dict.fromkeys(_comment(_described(item, titles)) for item in items)


def _seal(words: str) -> str:
    """It shows that the line is as it was written."""
    return f"[{digest([words])[:4]}]"


def _without(text: str, is_closed: Callable[[str], bool]) -> str:
    """A line that a person has written on stays."""

    def left_of(line: re.Match[str]) -> str:
        found = _SEALED.fullmatch(line[0])
        return (
            "" if found and is_closed(found["words"]) and found["seal"] == _seal(found["words"]) else line[0]
        )

    return _REVIEW_LINE.sub(left_of, text)


def _described(item: ReviewItem, titles: dict[str, str]) -> str:
    subject = f" {spoken(item.id)} ({titles[item.id]})" if item.id and item.id in titles else ""
    return " ".join(f"review: {item.code}{subject}: {item.message}".split())


def _offered(theme: Headline) -> str:
    numbers = json.dumps(list(map(written_name, theme.ids)))
    return f"  - {{text: {json.dumps(theme.text, ensure_ascii=False)}, numbers: {numbers}}}"


def _comment(text: str) -> str:
    return "# " + "".join(filter(str.isprintable, text))


def _inserted(text: str, at: int, lines: Sequence[str], newline: str) -> str:
    return text[:at] + "".join(line + newline for line in lines) + text[at:]
