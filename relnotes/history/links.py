"""Proposing the originals of a landing, from messages, patch ids and files. Nothing is believed here."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from relnotes.formats.patterns import lazy_pattern
from relnotes.history.diffs import Diffs, file_name, steps_to
from relnotes.history.fingerprints import own_commits, what_twins_share, whole
from relnotes.history.index import LandingIndex
from relnotes.history.likeness import differ_in_numbers, gist, is_route, share_a_word, similar
from relnotes.history.references import split_number
from relnotes.history.spellings import Claim, Spellings
from relnotes.model.diffs import Edit, Edits
from relnotes.model.history import SHORT_SHA, Landing

Ground = Literal["ruling", "message", "patch", "blobs", "title", "files"]
_MAX_HOPS = 4
# Free text, which is too loose for a spelling, and still says whose lines to look for.
_PICKED = lazy_pattern(r"(?:back-?port|cherry)[^#.]{0,40}?(?:#|gh-|/pull/)([0-9]{1,9})\b", re.IGNORECASE)
# An urgent fix may be released from its branch while its pull request is still in review.
_REVIEW_SECONDS = 30 * 86_400


class Link(NamedTuple):
    number: int | None
    source: Landing | None
    match: str
    ground: Ground = "message"
    picked: str | None = None
    """The one commit of the source that is meant."""
    carrier: str | None = None
    """The commit here that has its patch."""
    confirmed: bool = False

    @property
    def origin(self) -> int | str:
        return self.number or (self.source.sha if self.source else "")


class Proposer(NamedTuple):
    spellings: Spellings
    upstream: LandingIndex
    """The line that originals are expected on."""
    opposite: LandingIndex
    """The other side of the range, which a change may have been brought forward from."""
    nearby: LandingIndex
    """This side itself and whatever else is known. A reference to these is usually just a reference."""
    fingerprints: Mapping[str, frozenset[str]]
    diffs: Diffs
    either_way: bool = False
    """For the baseline's side, where it matters only that two changes are one, not which came first."""

    def title(self, landing: Landing) -> str:
        return self.spellings.unwrap(landing.title)[0]

    def says(self, landing: Landing) -> str:
        """Its title without the wrapping; empty if that is only a route, such as "from main to stable"."""
        title = self.title(landing)
        return "" if is_route(title, unwrapped=title != landing.title) else title

    def find(self, number: int, other_than: Landing) -> Landing | None:
        indexes = (self.upstream, self.opposite, self.nearby)
        found = (landing for index in indexes for landing in index.numbered(number))
        return next((landing for landing in found if landing.sha != other_than.sha), None)

    def by_message(self, landing: Landing) -> list[Link]:
        claims = self.spellings.backport_claims(landing)
        if not claims:
            return self._by_marker(landing)
        links = [link for claim in claims if (link := self._claimed(claim, landing))]
        in_title = self.spellings.unwrap(landing.title)[1]
        named = {claim.number for claim in in_title if claim.number and claim.trust == "always"}
        # A trailer only adds detail to a title that names its originals.
        links = [link for link in links if not named or link.number in {*named, None}]
        return links or self._by_marker(landing)

    def by_patch(self, landing: Landing) -> Iterator[Link]:
        for commit in own_commits(landing):
            if commit.sha not in self.fingerprints:
                continue
            # A twin that says it was picked from this commit came after it.
            twins = [found for found in self.upstream.twins(commit.sha) if commit.sha not in found[1].body]
            twins = [found for found in twins if not landing.number or self._precedes(found[1], landing)]
            if not any(twin is not landing for _, twin in self.nearby.twins(commit.sha)):
                twins += [found for found in self.opposite.twins(commit.sha) if self._sent(found[1], landing)]
            if twins:
                sha, source = next((found for found in twins if found[1].number == landing.number), twins[0])
                shared = what_twins_share(self.fingerprints[commit.sha], self.fingerprints[sha])
                match = f"the same {shared} as {sha[:SHORT_SHA]}"
                yield Link(source.number, source, match, "patch", sha, commit.sha, confirmed=True)
                if commit.sha == whole(landing):
                    return

    def by_files(self, landing: Landing, edits: Edits) -> Iterator[Link]:
        """The changes that may be inside these edits, as in a squashed batch or an adapted pick."""
        names = {file_name(edit.path) for edit in edits}
        telling = {file_name(edit.path) for edit in edits if not self.diffs.is_bookkeeping(edit.path)}
        titles: set[str] | None = None
        mentioned: set[int] = set()
        for index, came_first in ((self.upstream, self._precedes), (self.opposite, self._sent)):
            sources = [source for source in index.touching(telling) if came_first(source, landing)]
            passed = self._passed_through(edits, sources) if sources else set()
            for source in sources:
                needed, name = self.diffs.core_names(source), source.sha[:SHORT_SHA]
                if source.sha == landing.sha or names.isdisjoint(needed):
                    continue
                if titles is None:
                    titles = self._titles_in(landing)
                    mentioned = {int(n) for commit in landing.commits for n in _PICKED.findall(commit.body)}
                if passed and passed.issuperset(self.diffs.substance(self.diffs.of(source))):
                    yield Link(source.number, source, f"the same files as {name}", "blobs", confirmed=True)
                elif (landing.number and landing.number == source.number) or self._is_titled(
                    source, landing, titles
                ):
                    yield Link(source.number, source, f"the title and most lines of {name}", "title")
                elif source.number in mentioned:
                    yield Link(source.number, source, f"the number and most lines of {name}", "title")
                elif needed <= names and _was_open(source, landing):
                    yield Link(source.number, source, f"the lines of {name}", "files")

    def root(self, link: Link) -> Link:
        """Follow a backport of a backport to the change that began it."""
        for _ in range(_MAX_HOPS):
            if link.source is None:
                break
            claims = self.spellings.backport_claims(link.source)
            further = [found for claim in claims if (found := self._claimed(claim, link.source))]
            further = [found for found in further if found.number and found.number != link.number]
            if len({found.number for found in further}) != 1:
                break
            number, source = further[0].number, further[0].source
            if source is None:
                title = split_number(self.title(link.source), None)[0]
                return link._replace(number=number, source=link.source._replace(title=title))
            link = link._replace(number=number, source=source, picked=None)
        return link

    def _precedes(self, source: Landing, landing: Landing) -> bool:
        """Whether a change on the default branch can be the original. A batch may have been opened before it."""
        if self.either_way or not source.commits or source.commits[0].time <= landing.commits[0].time:
            return True
        if any(commit.sha in other.body for commit in landing.commits for other in source.commits):
            return False  # It says that it was picked from this one.
        if landing.number and source.number:
            return source.number <= landing.number
        return _was_open(source, landing)

    def _sent(self, source: Landing, landing: Landing) -> bool:
        """Whether a change on the baseline's branch can have been brought forward as this one."""
        if not source.number or not landing.number or source.number > landing.number:
            return False
        return source.number == landing.number or source.commits[0].time <= landing.commits[0].time

    def _passed_through(self, edits: Edits, sources: list[Landing]) -> set[Edit]:
        """The edits of `sources` that lead, one after another, from our old blobs to our new ones."""
        leading_to = {(e.path, e.new): e for source in sources for e in self.diffs.of(source)}
        return {step for edit in edits for step in steps_to(edit, lambda *made: leading_to.get(made))}

    def _titles_in(self, landing: Landing) -> set[str]:
        listed = (line[2:] for line in landing.body.split("\n") if line.startswith(("* ", "- ")))
        subjects = (commit.subject for commit in landing.commits)
        return {gist(self.spellings.unwrap(title)[0]) for title in (*listed, *subjects)}

    def _is_titled(self, source: Landing, landing: Landing, titles: set[str]) -> bool:
        theirs, ours = self.title(source), self.title(landing)
        return gist(theirs) in titles or (similar(theirs, ours) and not differ_in_numbers(theirs, ours))

    def _claimed(self, claim: Claim, landing: Landing) -> Link | None:
        match, title = f"spelling '{claim.spelling}'", self.title(landing)
        if claim.sha:
            found = self.upstream.holding(claim.sha) or self.opposite.holding(claim.sha)
            if not found and (near := self.nearby.holding(claim.sha)) and near[1].sha != landing.sha:
                found = near if similar(title, self.title(near[1])) or self._twins(landing, near[1]) else None
            return found and Link(
                found[1].number, found[1], f"{match}, commit {found[0][:SHORT_SHA]}", picked=found[0]
            )
        assert claim.number
        source = self.find(claim.number, landing)
        if claim.trust == "always":
            return Link(claim.number, source, match)
        # A revert cites its target in just the way that a backport cites its original.
        depth = self.spellings.undo_depth
        if source is None or depth(title) != depth(theirs := self.title(source)):
            return None
        if self.upstream.numbered(claim.number):
            shares_files = not source.paths or not set(source.paths).isdisjoint(landing.paths)
            is_akin = claim.trust == "landed" or share_a_word(title, theirs) or self._twins(landing, source)
            is_origin = similar(title, theirs) or (shares_files and is_akin)
        else:
            is_origin = gist(title) == gist(theirs) or self._twins(landing, source)
        return Link(claim.number, source, match) if is_origin else None

    def _twins(self, landing: Landing, source: Landing) -> bool:
        indexes = (self.upstream, self.opposite, self.nearby)
        return any(twin is source for index in indexes for _, twin in index.twins(landing.sha))

    def _by_marker(self, landing: Landing) -> list[Link]:
        """A title alone proves nothing. With a backport's marker and mostly the same files, it is a claim."""
        title = self.title(landing)
        if title == landing.title:
            return []
        sources = [source for source in self.upstream.titled(title) if self._precedes(source, landing)]
        sources = sources or [source for source in self.opposite.titled(title) if self._sent(source, landing)]
        sources = [source for source in sources if source.title == self.title(source)]
        if len(sources) != 1:
            return []
        ours, theirs = (
            {edit.path for edit in self.diffs.substance(self.diffs.of(e))} for e in (landing, sources[0])
        )
        is_origin = 2 * len(ours & theirs) >= len(ours | theirs) > 0
        return [Link(sources[0].number, sources[0], "its marker, title and files")] if is_origin else []


def _was_open(source: Landing, landing: Landing) -> bool:
    """Whether it had landed by then, or soon did."""
    return not source.commits or source.commits[0].time <= landing.commits[0].time + _REVIEW_SECONDS
