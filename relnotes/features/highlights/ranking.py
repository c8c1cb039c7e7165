"""The changes that highlights are drafted from, and how much each one matters."""

import re
from dataclasses import dataclass
from functools import cached_property
from math import log2

from relnotes.model.document import Change

_GRAVE = re.compile(
    r"\b(?:crash|hang(?:s|ing)?\b|deadlock|corrupt|leak|segfault|panic|regression|races?\b|data loss|overflow"
    r"|out of memory|oom\b|illegal|incorrect|correctness|wrong|silently|stall|freez|infinite)",
    re.IGNORECASE,
)
_NEW = re.compile(r"^(?:add|introduce|implement|enable|allow|stabilize)|\bsupport|\bnew\b", re.IGNORECASE)
_SLIGHT = re.compile(
    r"\b(?:minor|typos?|tweak|clean ?up|refactor|rename|nits?|logs?|logging|warnings?|hints?|comments?|assert"
    r"|follow[ -]?up|wip|some|misc|ci|tests?|lint)\b",
    re.IGNORECASE,
)
_KEEPS_UP = re.compile(r"\b(?:upgrade|bump|sync) (?:\S++ ){1,2}to v?\d", re.IGNORECASE)
_FEWEST_WORDS = 4
_WIDE_CHANGE = 16


@dataclass(frozen=True, eq=False, kw_only=True)
class RankedChange:
    change: Change
    section: str
    paths: tuple[str, ...] = ()
    body: str = ""
    themes: tuple[str, ...] = ()
    """The configured themes that it fits."""
    minor: bool = False
    opens_with_verb: bool = False

    @cached_property
    def importance(self) -> float:
        text = self.change.summary
        signs = (
            (1, self.change.affects_users),
            (2, self.change.category == "fix" and _GRAVE.search(text)),
            (1, self.change.category != "fix" and _NEW.search(text)),
            (0.5, self.change.tickets),
            (0.5, self.change.category != "fix" and any(path.startswith("doc") for path in self.paths)),
            (-1.5, _SLIGHT.search(text)),
            (-3, _KEEPS_UP.search(text)),  # Key Dependencies tells it.
            (-1, not self.change.number),
            # Titles that would make a poor line.
            (-2, len(text.split()) < _FEWEST_WORDS),
            (-1, text.endswith("…")),
        )
        breadth = log2(min(len(self.paths), _WIDE_CHANGE) or 1) / 2
        return breadth + sum(weight for weight, holds in signs if holds)


@dataclass(frozen=True, eq=False)
class Series:
    """A change with its follow-ups. They are never parted."""

    told: tuple[RankedChange, ...]
    """Those with something of their own to say; the first is the lead."""
    echoes: tuple[RankedChange, ...] = ()
    """Those that say the same again, such as a "part 2"."""

    @property
    def lead(self) -> RankedChange:
        return self.told[0]

    @property
    def members(self) -> tuple[RankedChange, ...]:
        return (*self.told, *self.echoes)

    @cached_property
    def importance(self) -> float:
        return max(member.importance for member in self.members) + log2(len(self.members)) / 2


@dataclass(frozen=True, eq=False)
class Group:
    """What one bullet stands for."""

    all_series: tuple[Series, ...]
    theme: str | None = None

    @cached_property
    def importance(self) -> float:
        return max(series.importance for series in self.all_series) + log2(len(self.all_series))
