"""Linking landings to the originals that they backport. Diffs confirm or refute each proposed link."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from relnotes.history.diffs import HALF, NEARLY_ALL, beside, file_name
from relnotes.history.likeness import gist, similar
from relnotes.history.link_edits import edits_of, uncarried, unexplained
from relnotes.history.links import Link, Proposer
from relnotes.model.diffs import Edit, undone
from relnotes.model.history import SHORT_SHA, Landing


class BackportLinker:
    def __init__(self, proposer: Proposer, corrected: Mapping[str, tuple[int, ...]]) -> None:
        self._proposer = proposer
        self._diffs = proposer.diffs
        self._corrected = corrected

    def links(self, landings: Sequence[Landing]) -> dict[int, list[Link]]:
        """Those that stand, by the `id` of their landing."""
        proposed = [
            (each, links) for each in landings if not each.only_merges and (links := self._propose(each))
        ]
        self._diffs.read(edit for landing, links in proposed for edit in self._to_compare(landing, links))
        linked = {id(landing): self._confirm(landing, links) for landing, links in proposed}
        if self._corrected:
            linked = {id(each): self._ruled(each, linked.get(id(each), [])) for each in landings}
        self._settle_rivals(landings, linked)
        return linked

    def _propose(self, landing: Landing) -> list[Link]:
        if not (self._proposer.upstream or self._proposer.opposite):
            return self._proposer.by_message(landing)  # There is nothing to compare its diff with.
        twins = list(self._proposer.by_patch(landing))
        rest = uncarried(self._diffs, landing, twins)
        return [*self._proposer.by_message(landing), *twins, *self._proposer.by_files(landing, rest)]

    def _to_compare(self, landing: Landing, links: Sequence[Link]) -> Iterator[Edit]:
        diffs, rest = self._diffs, uncarried(self._diffs, landing, links)
        theirs = [
            e
            for link in links
            if rest and not link.confirmed
            for e in diffs.substance(edits_of(self._diffs, link))
        ]
        names = {file_name(edit.path) for edit in theirs}
        is_claimed = any(link.ground == "message" for link in links)
        yield from theirs
        yield from (
            e for e in rest if file_name(e.path) in names or (is_claimed and not diffs.is_bookkeeping(e.path))
        )

    def _confirm(self, landing: Landing, proposed: Sequence[Link]) -> list[Link]:
        diffs, rest = self._diffs, uncarried(self._diffs, landing, proposed)
        certain = {link.origin for link in proposed if link.confirmed}

        def is_borne_out(link: Link) -> bool:
            theirs = edits_of(self._diffs, link)
            if link.ground == "files":
                return diffs.contains(rest, theirs)
            if link.ground == "title":
                # A pick is often cut down to what the older code needs.
                is_namesake = link.source and gist(self._proposer.title(link.source)) == gist(
                    self._proposer.says(landing)
                )
                return (
                    diffs.overlap(theirs, rest) >= HALF
                    or diffs.overlap(diffs.core(theirs), rest) >= NEARLY_ALL
                    or bool(is_namesake and diffs.overlap(rest, theirs) >= HALF)
                )
            return link.origin in certain or diffs.are_akin(theirs, rest)

        judged = [
            link if link.confirmed else link._replace(confirmed=is_borne_out(link)) for link in proposed
        ]
        links: list[Link] = []
        for link in sorted((link for link in judged if link.confirmed), key=self._rank):
            if not self._repeats(link, links):
                links.append(link)
        is_explained = bool(links) and not unexplained(self._diffs, landing, links)
        doubtful = [link for link in judged if not link.confirmed and link.ground == "message"]
        links += [link for link in doubtful if not self._is_refuted(landing, link, links, is_explained)]
        order = {link: place for place, link in enumerate(judged)}
        return [self._proposer.root(link) for link in sorted(links, key=order.__getitem__)]

    def _rank(self, link: Link) -> tuple[bool, int, int]:
        """The surer first. A pull request goes before the commit on its branch that a trailer names."""
        is_loose = link.ground == "message" and not link.number
        grounds = ("message", "patch", "blobs", "title", "files")
        return is_loose, grounds.index(link.ground), -self._diffs.size(edits_of(self._diffs, link))

    def _repeats(self, link: Link, accepted: Sequence[Link]) -> bool:
        """Whether it only offers another origin for lines that have one."""
        others = [other for other in accepted if other.origin != link.origin]
        if len(others) < len(accepted):
            return False
        if link.carrier:
            return any(self._is_one_patch(link, other) for other in others if not other.carrier)
        if link.ground == "message" and link.number:
            return False
        explained = tuple(edit for other in others for edit in edits_of(self._diffs, other))
        return self._diffs.overlap(edits_of(self._diffs, link), explained) >= NEARLY_ALL

    def _is_one_patch(self, link: Link, other: Link) -> bool:
        ours = self._diffs.of_commit(link.carrier or "")
        marks = self._proposer.fingerprints
        if other.source and any(
            marks[link.carrier or ""] & marks.get(c.sha, set()) for c in other.source.commits
        ):
            return True
        return self._diffs.overlap(ours, edits_of(self._diffs, other)) >= HALF

    def _is_refuted(
        self, landing: Landing, link: Link, confirmed: Sequence[Link], is_explained: bool
    ) -> bool:
        """A claim stands where the diffs cannot tell, as for a pick that was rewritten."""
        ours, theirs = self._diffs.of(landing), edits_of(self._diffs, link)
        if not link.source or not ours or not theirs:
            return False
        if is_explained:
            return self._diffs.overlap(theirs, ours) == 0
        title = self._proposer.title(landing)
        is_alike = similar(title, self._proposer.title(link.source)) or (
            not confirmed and not self._proposer.says(landing)
        )
        return not is_alike and not beside(self._diffs.substance(theirs), ours)

    def _ruled(self, landing: Landing, links: list[Link]) -> list[Link]:
        for name in map(str, (landing.number, landing.sha[:SHORT_SHA], links and links[0].number)):
            if name in self._corrected and not landing.only_merges:
                match, find = "set in the curation file", self._proposer.find
                ruled = (
                    Link(n, find(n, landing), match, "ruling", confirmed=True) for n in self._corrected[name]
                )
                return [self._proposer.root(link) for link in ruled]
        return links

    def _settle_rivals(self, landings: Sequence[Landing], linked: dict[int, list[Link]]) -> None:
        """Of two different changes that claim one original, only the one that is like it keeps its claim."""
        claimants: dict[int | str, list[Landing]] = defaultdict(list)
        for landing in landings:
            if len(origins := {link.origin for link in linked.get(id(landing), ())}) == 1:
                claimants[origins.pop()].append(landing)

        def likeness(landing: Landing) -> tuple[bool, bool]:
            links, title = linked[id(landing)], self._proposer.title(landing)
            titles = (self._proposer.title(link.source) for link in links if link.source)
            return any(link.confirmed for link in links), any(similar(title, other) for other in titles)

        for rivals in (rivals for rivals in claimants.values() if rivals[1:]):
            best = max(rivals, key=likeness)
            for rival in rivals:
                title, (is_confirmed, is_alike) = self._proposer.says(rival), likeness(rival)
                if not title or is_alike or similar(title, self._proposer.title(best)):
                    continue
                # The original may have been squashed from both.
                if not is_confirmed or (likeness(best)[1] and self._is_other_work(rival, best)):
                    linked[id(rival)] = []

    def _is_other_work(self, landing: Landing, other: Landing) -> bool:
        ours, theirs = self._diffs.of(landing), self._diffs.of(other)
        return max(self._diffs.overlap(ours, theirs), self._diffs.overlap(undone(ours), theirs)) < HALF
