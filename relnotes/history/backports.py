"""Resolving landings to the originals that they backport. Diffs confirm or refute each proposed link, and
what no link explains stays a change of its own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from relnotes.history.diffs import HALF, NEARLY_ALL, beside, file_name
from relnotes.history.fingerprints import parts, whole
from relnotes.history.likeness import gist, is_route, similar
from relnotes.history.links import Link, Proposer
from relnotes.model.diffs import Edit, Edits, net, undone
from relnotes.model.history import SHORT_SHA, Commit, Landing, Trace

# Less than this, beside a single pick, is taken for the work of adapting it.
_OWN_SHARE = 0.25
# A pick is often cut down to what the older code needs, but seldom as far as this.
_SLIVER = 0.15


class BackportResolver:
    def __init__(self, proposer: Proposer, corrected: Mapping[str, tuple[int, ...]]) -> None:
        self._proposer = proposer
        self._diffs = proposer.diffs
        self._corrected = corrected

    def traces(self, landings: Sequence[Landing]) -> list[Trace]:
        """One trace for each landing; for a batch, one for each original and one for its own work."""
        proposed = [
            (each, links) for each in landings if not each.only_merges and (links := self._propose(each))
        ]
        self._diffs.read(edit for landing, links in proposed for edit in self._to_compare(landing, links))
        linked = {id(landing): self._confirm(landing, links) for landing, links in proposed}
        if self._corrected:
            linked = {id(each): self._ruled(each, linked.get(id(each), [])) for each in landings}
        self._settle_rivals(landings, linked)
        self._diffs.read(
            edit
            for landing in landings
            if linked.get(id(landing))
            for edit in self._diffs.substance(self._uncarried(landing, linked[id(landing)]))
        )
        traces = [trace for each in landings for trace in self._traces(each, linked.get(id(each), []))]
        return self._completed(traces) if linked else traces

    def _propose(self, landing: Landing) -> list[Link]:
        if not (self._proposer.upstream or self._proposer.opposite):
            return self._proposer.by_message(landing)  # There is nothing to compare its diff with.
        twins = list(self._proposer.by_patch(landing))
        rest = self._uncarried(landing, twins)
        return [*self._proposer.by_message(landing), *twins, *self._proposer.by_files(landing, rest)]

    def _uncarried(self, landing: Landing, links: Sequence[Link]) -> Edits:
        """What the landing changed, less its commits that have another's patch."""
        carriers = {link.carrier for link in links if link.carrier}
        if not carriers:
            return self._diffs.of(landing)
        rest = () if whole(landing) in carriers else (c for c in parts(landing) if c.sha not in carriers)
        return net(*(self._diffs.of_commit(commit.sha) for commit in rest))

    def _edits(self, link: Link) -> Edits:
        if link.picked and (edits := self._diffs.of_commit(link.picked)):
            return edits
        return self._diffs.of(link.source) if link.source else ()

    def _to_compare(self, landing: Landing, links: Sequence[Link]) -> Iterator[Edit]:
        diffs, rest = self._diffs, self._uncarried(landing, links)
        theirs = [
            e for link in links if rest and not link.confirmed for e in diffs.substance(self._edits(link))
        ]
        names = {file_name(edit.path) for edit in theirs}
        is_claimed = any(link.ground == "message" for link in links)
        yield from theirs
        yield from (
            e for e in rest if file_name(e.path) in names or (is_claimed and not diffs.is_bookkeeping(e.path))
        )

    def _confirm(self, landing: Landing, proposed: Sequence[Link]) -> list[Link]:
        diffs, rest = self._diffs, self._uncarried(landing, proposed)
        certain = {link.origin for link in proposed if link.confirmed}

        def is_borne_out(link: Link) -> bool:
            theirs = self._edits(link)
            if link.ground == "files":
                return diffs.contains(rest, theirs)
            if link.ground == "title":
                # A pick is often cut down to what the older code needs.
                is_namesake = link.source and gist(self._proposer.title(link.source)) == gist(
                    self._says(landing)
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
        is_explained = bool(links) and not self._unexplained(landing, links)
        doubtful = [link for link in judged if not link.confirmed and link.ground == "message"]
        links += [link for link in doubtful if not self._is_refuted(landing, link, links, is_explained)]
        order = {link: place for place, link in enumerate(judged)}
        return [self._proposer.root(link) for link in sorted(links, key=order.__getitem__)]

    def _rank(self, link: Link) -> tuple[bool, int, int]:
        """The surer first. A pull request goes before the commit on its branch that a trailer names."""
        is_loose = link.ground == "message" and not link.number
        grounds = ("message", "patch", "blobs", "title", "files")
        return is_loose, grounds.index(link.ground), -self._diffs.size(self._edits(link))

    def _repeats(self, link: Link, accepted: Sequence[Link]) -> bool:
        """Whether it only offers another origin for lines that have one."""
        others = [other for other in accepted if other.origin != link.origin]
        if len(others) < len(accepted):
            return False
        if link.carrier:
            return any(self._is_one_patch(link, other) for other in others if not other.carrier)
        if link.ground == "message" and link.number:
            return False
        explained = tuple(edit for other in others for edit in self._edits(other))
        return self._diffs.overlap(self._edits(link), explained) >= NEARLY_ALL

    def _is_one_patch(self, link: Link, other: Link) -> bool:
        ours = self._diffs.of_commit(link.carrier or "")
        marks = self._proposer.fingerprints
        if other.source and any(
            marks[link.carrier or ""] & marks.get(c.sha, set()) for c in other.source.commits
        ):
            return True
        return self._diffs.overlap(ours, self._edits(other)) >= HALF

    def _is_refuted(
        self, landing: Landing, link: Link, confirmed: Sequence[Link], is_explained: bool
    ) -> bool:
        """A claim stands where the diffs cannot tell, as for a pick that was rewritten."""
        ours, theirs = self._diffs.of(landing), self._edits(link)
        if not link.source or not ours or not theirs:
            return False
        if is_explained:
            return self._diffs.overlap(theirs, ours) == 0
        title = self._proposer.title(landing)
        is_alike = similar(title, self._proposer.title(link.source)) or (
            not confirmed and not self._says(landing)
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
                title, (is_confirmed, is_alike) = self._says(rival), likeness(rival)
                if not title or is_alike or similar(title, self._proposer.title(best)):
                    continue
                # The original may have been squashed from both.
                if not is_confirmed or (likeness(best)[1] and self._is_other_work(rival, best)):
                    linked[id(rival)] = []

    def _is_other_work(self, landing: Landing, other: Landing) -> bool:
        ours, theirs = self._diffs.of(landing), self._diffs.of(other)
        return max(self._diffs.overlap(ours, theirs), self._diffs.overlap(undone(ours), theirs)) < HALF

    def _says(self, landing: Landing) -> str:
        """Its title without the wrapping; empty if that is only a route, such as "from main to stable"."""
        title = self._proposer.title(landing)
        return "" if is_route(title, unwrapped=title != landing.title) else title

    def _traces(self, landing: Landing, links: Sequence[Link]) -> list[Trace]:
        if not links:
            title = self._says(landing) or _first_subject(landing) or self._proposer.title(landing)
            return [Trace(landing, title or landing.title, landing.authors, edits=self._diffs.of(landing))]
        groups: dict[int | str, list[Link]] = {}
        # Direct commits are what a pull request that git does not name was made of.
        unfound = next((link.number for link in links if not link.source), None)
        for link in links:
            groups.setdefault(link.number or unfound or link.origin, []).append(link)
        own = self._own_work(landing, links, alone=len(groups) == 1)
        in_batch = len(groups) > 1 or bool(own)
        traces = [self._backport(landing, group, in_batch=in_batch) for group in groups.values()]
        return [*traces, self._own_trace(landing, links, own)] if own else traces

    def _backport(self, landing: Landing, links: Sequence[Link], *, in_batch: bool) -> Trace:
        number = next((link.number for link in links if link.number), None)
        source = next((link.source for link in links if link.source), None)
        picked = tuple(dict.fromkeys(link.picked for link in links if link.picked))
        title = self._says(landing)
        is_sliver = not in_batch and self._is_sliver(landing, links[0])
        if source is None:
            title = (not in_batch and (title or _first_subject(landing))) or f"Backport of #{number}"
        elif not source.number and landing.number and not in_batch:
            # The direct commit that was found may be any one of those that it brings.
            title = title or _first_subject(landing) or self._proposer.title(source) or landing.title
        elif not is_sliver:
            title = self._proposer.title(source) or title or landing.title
        if is_sliver:
            picked = ()
        edits = self._diffs.of(landing)
        if in_batch:
            carried = (self._diffs.of_commit(link.carrier) for link in links if link.carrier)
            edits = net(*carried) or self._edits(links[0])
        is_sure = any(link.confirmed for link in links) or not (source and self._diffs.of(source))
        return Trace(
            landing,
            title,
            source.authors if source else landing.authors,
            original=None if number == landing.number else number,
            source=source,
            match=links[0].match,
            picked=picked,
            partial=is_sliver
            or bool(source and all(link.picked for link in links) and self._lacks(source, set(picked))),
            in_batch=in_batch,
            edits=edits,
            doubt=None
            if is_sure or not source
            else f"{landing.name} says that it backports {source.name}, and their diffs do not bear that out",
        )

    def _is_sliver(self, landing: Landing, link: Link) -> bool:
        """Whether it takes a few lines of its original, under a title of its own: a feature's one fix, say."""
        title, diffs = self._says(landing), self._diffs
        if not link.source or link.ground != "message" or not link.confirmed or not title:
            return False
        ours, theirs = diffs.core(diffs.of(landing)), diffs.core(diffs.of(link.source))
        return (
            not similar(title, self._proposer.title(link.source))
            and all(map(diffs.is_read, ours))
            and diffs.size(ours) < _SLIVER * diffs.size(theirs)
        )

    def _lacks(self, source: Landing, picked: set[str]) -> bool:
        """Whether a commit that was left behind changes more than the pull request's tests and docs."""
        needed = {edit.path for edit in self._diffs.core(self._diffs.of(source))}
        left = (self._diffs.of_commit(commit.sha) for commit in parts(source) if commit.sha not in picked)
        return whole(source) not in picked and any(edit.path in needed for edits in left for edit in edits)

    def _completed(self, traces: list[Trace]) -> list[Trace]:
        """A pull request that was picked one commit at a time is whole once all are there."""
        picked = {sha for trace in traces for sha in trace.picked}
        return [
            trace._replace(partial=self._lacks(trace.source, picked))
            if trace.partial and trace.picked and trace.source
            else trace
            for trace in traces
        ]

    def _unexplained(self, landing: Landing, links: Sequence[Link]) -> Edits:
        diffs, rest = self._diffs, self._uncarried(landing, links)
        carried = {link.origin for link in links if link.carrier}
        sources = [
            (link, self._edits(link)) for link in links if link.origin not in carried or not link.picked
        ]
        # Where a pick was adapted, its lines cannot be told from others in its files.
        covered = {
            file_name(edit.path)
            for link, theirs in sources
            if link.ground == "blobs" or diffs.overlap(theirs, rest, anywhere=True) < NEARLY_ALL
            for edit in theirs
            if link.ground != "blobs" or any(edit.path == e.path and e.new == edit.new for e in rest)
        }
        explained = tuple(edit for _, theirs in sources for edit in theirs)
        return tuple(
            edit
            for edit in rest
            if not diffs.is_bookkeeping(edit.path)
            and file_name(edit.path) not in covered
            and diffs.overlap((edit,), explained, anywhere=True) < NEARLY_ALL
        )

    def _own_work(self, landing: Landing, links: Sequence[Link], *, alone: bool) -> Edits:
        if any(link.ground == "ruling" or not self._edits(link) for link in links):
            return ()
        own = self._unexplained(landing, links)
        if not own or not alone:
            return own
        source, title = links[0].source, self._says(landing)
        theirs = self._proposer.title(source) if source else ""
        if gist(title) == gist(theirs) or (source and source.number and source.number == landing.number):
            return ()
        names = {file_name(edit.path) for link in links for edit in self._edits(link)}
        goes_further = any(
            file_name(edit.path) not in names and not self._diffs.is_support(edit.path) for edit in own
        )
        is_much = self._diffs.size(own) >= _OWN_SHARE * self._diffs.size(
            self._diffs.substance(self._edits(links[0])) + own
        )
        if similar(title, theirs) or any(link.ground == "message" and not link.picked for link in links):
            return own if title and goes_further and is_much else ()
        return own if goes_further or is_much else ()

    def _own_trace(self, landing: Landing, links: Sequence[Link], edits: Edits) -> Trace:
        """Beside picks, a single commit of its own says more than the batch's title does."""
        carriers, paths = {link.carrier for link in links}, {edit.path for edit in edits}
        commits: list[Commit] = [
            commit
            for commit in parts(landing)
            if commit.sha not in carriers and any(e.path in paths for e in self._diffs.of_commit(commit.sha))
        ]
        is_batch = len({link.origin for link in links}) > 1 or not self._says(landing)
        title = commits[0].subject if is_batch and len(commits) == 1 else self._proposer.title(landing)
        authors = tuple(person for commit in commits for person in (commit.author, *commit.co_authors))
        return Trace(landing, title or landing.title, authors or landing.authors, in_batch=True, edits=edits)


def _first_subject(landing: Landing) -> str | None:
    return next((commit.subject for commit in parts(landing)), None)
