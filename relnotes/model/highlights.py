"""A bullet of the notes, which stands for one change or several."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from relnotes.model.document import Change

Wording = Literal["drafted", "machine", "person"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Highlight:
    section: str
    """A heading, such as "Bug Fixes"."""
    text: str
    """Markdown, without the numbers."""
    numbers: tuple[int, ...] = ()
    """Of each change that has one: the original's number, else its own."""
    area: str | None = None
    """A bold lead-in."""
    ids: tuple[str, ...] = ()
    """The changes that it stands for, by `Change.id`, so that one without a number can be cited too."""
    wording: Wording = "drafted"
    """Who wrote the text: the tool's rules, a language model or a person."""


def citing(
    changes: "Sequence[Change]",
    *,
    section: str,
    text: str,
    area: str | None = None,
    wording: Wording = "drafted",
) -> Highlight:
    numbers = dict.fromkeys(number for change in changes if (number := change.original or change.number))
    ids = dict.fromkeys(change.id for change in changes)
    return Highlight(
        section=section, text=text, numbers=tuple(numbers), area=area, ids=tuple(ids), wording=wording
    )
