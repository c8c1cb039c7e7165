"""The release document: what `draft --format json` prints, and what templates see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from relnotes.features.api.records import ApiChange as ApiChange
from relnotes.features.author_notes.records import AuthorNote as AuthorNote
from relnotes.features.known_issues.records import KnownIssue
from relnotes.features.perf.records import PerfNote
from relnotes.features.pins.records import Pin
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.forges import ForgeName
from relnotes.model.history import Status
from relnotes.model.versions import Kind

Wording = Literal["drafted", "machine", "person"]
ShippedStyle = Literal["omit", "mark", "list"]
CiteStyle = Literal["original", "backport", "both"]
FullList = Literal["auto", "open", "fold", "omit"]
FLAGS = ("breaking", "deprecation", "security")
"""What a change can be, whatever its category."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Author:
    name: str
    login: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    id: str
    """The original's number, else its own, else the short sha: how curation names it."""
    number: int | None = None
    """The pull request that landed it here."""
    original: int | None = None
    """The pull request that it backports."""
    commits: tuple[str, ...] = ()
    title: str
    """Plain text."""
    summary: str
    """Markdown."""
    authors: tuple[Author, ...] = ()
    category: str
    breaking: bool = False
    deprecation: bool = False
    security: bool = False
    status: Status = "listed"
    reason: str = ""
    """The rule or commit that decided the status, or for a listed change the category."""
    scope: str | None = None
    tickets: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    match: str | None = None
    """What showed that it is a backport."""
    repeats: tuple[int, ...] = ()
    """Further pull requests that landed the same change in this release."""
    taken_out: bool = False
    """A person took it out of the highlights."""
    notes: tuple[AuthorNote, ...] = ()
    """What its authors wrote for users. The first is also the summary."""
    lacks_note: bool = False
    """The project writes notes and this has neither one nor a ruling, so only the full list tells of it."""
    details: str | None = None
    """The paragraph of its description that says why, for the editor."""
    upgrade: str | None = None
    """What a user must do, in Markdown."""
    guessed: bool = False
    """No label, prefix, path or opening word told its category."""
    since_candidate: bool = False
    """The release's `candidate` lacks it."""
    affects_users: str | None = None
    """Its description's answer, in Markdown, where that says that users will notice it: for the editor."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Highlight:
    """A bullet of the notes, which stands for one change or several."""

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
    essential: bool = False
    """It holds an author's or an editor's words, or an editor placed it, so it is never cut to fit."""


def citing(
    changes: Sequence[Change],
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


@dataclass(frozen=True, slots=True, kw_only=True)
class Headline:
    text: str
    """Markdown, without the numbers."""
    numbers: tuple[int, ...] = ()
    ids: tuple[str, ...] = ()
    """The changes that it stands for, as a highlight's are."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewItem:
    """Something that the editor should check. It is never printed in the notes."""

    id: str | None
    """The change that it is about; None where it is about the whole release."""
    code: str
    message: str
    """Plain text."""
    subject: str | None = None
    """What tells it from others of its code where it has no change, such as a file or a public name."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Category:
    name: str
    title: str


@dataclass(frozen=True, slots=True, kw_only=True)
class NewContributor:
    author: Author
    number: int | None = None
    commit: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Style:
    """The settings that shape the text, kept here so that a saved document renders the same."""

    shipped: ShippedStyle = "omit"
    cite: CiteStyle = "both"
    small_release: int = 15
    """Up to this many listed changes, highlights above a full list would say everything twice."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Release:
    schema: Literal[1] = 1
    project: str | None = None
    version: str
    previous: str | None = None
    kind: Kind
    base_branch: str | None = None
    package: str | None = None
    """Its name, where the release is one package's and not the whole repository's."""
    tagged: bool = True
    commit: str | None = None
    """Where the range ends."""
    date: str | None = None
    """That commit's date in UTC, as YYYY-MM-DD."""
    repository_url: str | None = None
    forge: ForgeName = "github"
    """Whose way of citing and linking the notes follow."""
    compare_url: str | None = None
    summary: str = ""
    """Markdown."""
    categories: tuple[Category, ...] = ()
    """In the order of their sections."""
    changes: tuple[Change, ...] = ()
    """Oldest first."""
    highlights: tuple[Highlight, ...] = ()
    pins: tuple[Pin, ...] = ()
    known_issues: tuple[KnownIssue, ...] = ()
    performance: tuple[PerfNote, ...] = ()
    new_contributors: tuple[NewContributor, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()
    style: Style = Style()
    candidate: str | None = None
    """A final release's last pre-release, where what is new since then is marked."""
    full_list: FullList = "auto"
    """How the list of all changes prints."""
    headlines: tuple[Headline, ...] = ()
    orphan_notes: tuple[AuthorNote, ...] = ()
    """The notes that belong to no change."""
    api_changes: tuple[ApiChange, ...] = ()
    review: tuple[ReviewItem, ...] = ()
    """Most urgent first."""
