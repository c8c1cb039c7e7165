"""The manner in which a project writes its titles."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

TitleStyle = Literal["conventional", "bracketed", "prefixed", "plain"]

_STYLES: dict[TitleStyle, re.Pattern[str]] = {
    "bracketed": re.compile(r"\[[^\]]*+\] ?\[[A-Za-z]++\]"),
    "conventional": re.compile(
        r"(?:feat|fix|perf|docs?|chore|ci|build|tests?|refactor|style|revert)(?:\([^)]*+\))?+!?: ",
        re.IGNORECASE,
    ),
    "prefixed": re.compile(r"\[[^\]]++\]|[\w./-]++: "),
}
# Few projects keep to their style in every title.
_HABIT = 1 / 3


def title_style(titles: Sequence[str]) -> TitleStyle:
    styles = Counter(
        next((style for style, pattern in _STYLES.items() if pattern.match(title)), "plain")
        for title in titles
    )
    habits = [style for style in _STYLES if styles[style] > len(titles) * _HABIT]
    return max(habits, key=styles.__getitem__, default="plain")
