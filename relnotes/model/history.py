"""Commits, and the changes that they are grouped into on the way to the notes."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from relnotes.model.diffs import Contents, Edits
from relnotes.model.packages import Package
from relnotes.model.versions import Kind, Tag

Status = Literal["listed", "noise", "reverted", "shipped", "hidden"]
SHORT_SHA = 7
_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Person(NamedTuple):
    name: str
    email: str = ""
    login: str | None = None


class Commit(NamedTuple):
    sha: str
    parents: tuple[str, ...]
    author: Person
    co_authors: tuple[Person, ...]
    subject: str
    body: str
    time: int = 0
    """The committer date, in seconds since the epoch."""
    written: int = 0
    """The author date, likewise. A cherry-pick keeps it."""


class Delta(NamedTuple):
    """What a commit did to its first parent's tree, known without reading a blob."""

    paths: tuple[str, ...]
    edits: Edits
    submodules: tuple[str, ...] = ()
    """The paths whose ids are another repository's commits."""


class Landing(NamedTuple):
    """One pull request, or one direct commit, as it arrived on a branch."""

    commits: tuple[Commit, ...]
    """The merge or squash commit first, then the inner commits, oldest first."""
    number: int | None
    title: str
    body: str
    authors: tuple[Person, ...]
    branch: str = ""
    """The branch that was merged, where the commit names it."""
    nested: tuple[str, ...] = ()
    """The shas of the landings that came in through this merge and are changes of their own."""
    arrived_by: str | None = None
    """The sha of a plain merge that brought in this change alone. It is the last of `commits`."""
    only_merges: bool = False
    """True for a merge that adds nothing to its nested landings."""
    rebased: bool = False
    """True for a rebase merge. No commit holds the whole change: the first is a part like the others."""
    paths: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    note: str | None = None
    """The author's own release note, in Markdown. Empty where the author asked for none."""
    closes: tuple[int, ...] = ()
    base_branch: str | None = None
    imported: tuple[Commit, ...] = ()
    """Another project's history, which came with it as a subtree. Its messages and people are not ours."""

    @property
    def sha(self) -> str:
        """Empty for a pull request that GitHub knows and this clone lacks."""
        return self.commits[0].sha if self.commits else ""

    @property
    def name(self) -> str:
        """How a message names it."""
        return f"#{self.number}" if self.number else self.sha[:SHORT_SHA]


class Harvest(NamedTuple):
    """Everything that reconciling a range needs to know. Each sequence is oldest first."""

    landed: tuple[Landing, ...]
    """What the release reaches and the baseline does not."""
    baseline: tuple[Landing, ...] = ()
    """What the baseline gained after the two parted."""
    upstream: tuple[Landing, ...] = ()
    """What the default branch has and the release lacks: where originals are looked for."""
    cited: tuple[Landing, ...] = ()
    """Commits found elsewhere, because a message names them."""
    deltas: Mapping[str, Delta] = _NOTHING
    fingerprints: Mapping[str, frozenset[str]] = _NOTHING
    """By sha. Two commits that share a fingerprint make the same change."""
    contents: Contents | None = None
    head: str | None = None
    """The commit whose tree holds the outcome of `landed`. None where there is none, as in a preview."""
    base: str | None = None
    """The baseline's commit."""
    bookkeeping: tuple[str, ...] = ()
    """The changelogs and the folders of fragments that the settings name."""


class Trace(NamedTuple):
    """A change whose origin and fate are known, not yet classified."""

    landing: Landing
    title: str
    authors: tuple[Person, ...]
    original: int | None = None
    source: Landing | None = None
    """The original's own landing, where it was found."""
    match: str | None = None
    """What showed that this is a backport."""
    picked: tuple[str, ...] = ()
    """The commits that it was picked from."""
    partial: bool = False
    """Picked from single commits of a merged pull request, which may hold more."""
    in_batch: bool = False
    repeats: tuple[Landing, ...] = ()
    """Further landings of the same change in the same range."""
    is_revert: bool = False
    restores: "Trace | None" = None
    """The reverted change, in the same range, that this one lands again."""
    restored_title: str | None = None
    """For `Reapply "…"` and the like, the title of the change that comes back."""
    status: Status = "listed"
    reason: str = ""
    edits: Edits = ()
    """Each file's blob ids before and after. Of a batch's landing, only this change's part."""
    predates: bool = False
    """It landed before the range, and is news because only the baseline's branch reverted it."""
    cancelled_with: Landing | None = None
    """Where it is `reverted`: what undid it or, for a revert, what it undid. None if that was a merge."""
    doubt: str | None = None
    """What was taken from a message because the diffs could not tell."""

    @property
    def number(self) -> int | None:
        return self.landing.number

    @property
    def id(self) -> str:
        if self.in_batch and self.source and not self.source.number and not self.original:
            # The batch's number would not tell it from the rest of the batch.
            return self.source.sha[:SHORT_SHA]
        return str(self.original or self.number or self.landing.sha[:SHORT_SHA])

    @property
    def names(self) -> tuple[str, ...]:
        """What a curation file may call it."""
        names = (self.id, str(self.number or self.id), self.landing.sha[:SHORT_SHA])
        return tuple(dict.fromkeys(names))

    @property
    def numbers(self) -> frozenset[int]:
        """Every pull request number that this change is known by."""
        others = (*self.repeats, self.source) if self.source else self.repeats
        known = (self.number, self.original, *(landing.number for landing in others))
        return frozenset(number for number in known if number)

    @property
    def numbers_ever(self) -> frozenset[int]:
        """With those that it had before it was reverted and landed again."""
        return self.numbers | self.restores.numbers_ever if self.restores else self.numbers

    @property
    def commits(self) -> tuple[Commit, ...]:
        """Those of the range. A change that predates it has none, unless nothing else would name it."""
        if self.predates and self.number:
            return ()
        commits = self.landing.commits + self.landing.imported
        for landing in self.repeats:
            commits += landing.commits + landing.imported
        return commits

    @property
    def paths(self) -> tuple[str, ...]:
        """The files changed. A batch's commit holds other changes' files too, so its original's serve."""
        if self.in_batch and self.source:
            return self.source.paths
        if self.edits and (self.in_batch or self.repeats):
            return tuple([edit.path for edit in self.edits])
        return self.landing.paths

    @property
    def labels(self) -> tuple[str, ...]:
        """The original's labels, then those of the landing, unless it is a batch of many."""
        own = () if self.in_batch else self.landing.labels
        origin = self.source or self.restores
        return tuple(dict.fromkeys((*origin.labels, *own))) if origin else own

    @property
    def note(self) -> str | None:
        if self.landing.note is not None and not self.in_batch:
            return self.landing.note
        origin = self.source or self.restores
        return origin.note if origin else None

    @property
    def body(self) -> str:
        return (self.source or self.landing).body

    @property
    def bodies(self) -> list[str]:
        """All that was written of it, the most telling first. A batch's own text is about other changes too."""
        landings = filter(None, (self.source, None if self.in_batch else self.landing))
        own = [body for each in landings for body in (each.body, *(c.body for c in each.commits))]
        earlier = self.restores.bodies if self.restores else []
        # The message of a `Reapply "…"` says only that.
        return list(dict.fromkeys(filter(None, earlier + own if self.restored_title else own + earlier)))


class Corrections(NamedTuple):
    """A person's rulings on matches, by change id or landing number. Empty means "is none"."""

    originals: Mapping[str, tuple[int, ...]] = _NOTHING
    reverts: Mapping[str, tuple[str, ...]] = _NOTHING
    shipped: Mapping[str, bool] = _NOTHING


class Point(NamedTuple):
    """A commit, with the name that it was asked for by."""

    name: str
    sha: str
    time: int
    """The committer date, in seconds since the epoch."""


class ReleaseRange(NamedTuple):
    version: Tag | None
    """None for what is unreleased."""
    tagged: bool
    head: Point
    baseline: Point | None
    base_branch: str | None
    family: str
    package: Package | None = None
    """None for the whole repository."""

    @property
    def name(self) -> str:
        return self.version.name if self.version else "Unreleased"

    @property
    def kind(self) -> Kind:
        return self.version.kind if self.version else "unreleased"
