"""From landings and their links to changes. What no link explains stays a change of its own."""

from collections.abc import Mapping, Sequence

from relnotes.history.diffs import file_name
from relnotes.history.fingerprints import parts, whole
from relnotes.history.likeness import gist, similar
from relnotes.history.link_edits import edits_of, uncarried, unexplained
from relnotes.history.links import Link, Proposer
from relnotes.model.diffs import Edits, net
from relnotes.model.history import Commit, Landing, Trace

# Less than this, beside a single pick, is taken for the work of adapting it.
_OWN_SHARE = 0.25
# A pick is often cut down to what the older code needs, but seldom as far as this.
_SLIVER = 0.15


class Tracer:
    def __init__(self, proposer: Proposer) -> None:
        self._proposer = proposer
        self._diffs = proposer.diffs

    def traces(self, landings: Sequence[Landing], linked: Mapping[int, Sequence[Link]]) -> list[Trace]:
        """One trace for each landing; for a batch, one for each original and one for its own work."""
        self._diffs.read(
            edit
            for landing in landings
            if linked.get(id(landing))
            for edit in self._diffs.substance(uncarried(self._diffs, landing, linked[id(landing)]))
        )
        traces = [trace for each in landings for trace in self._traces(each, linked.get(id(each), []))]
        return self._completed(traces) if linked else traces

    def _traces(self, landing: Landing, links: Sequence[Link]) -> list[Trace]:
        if not links:
            title = self._proposer.says(landing) or _first_subject(landing) or self._proposer.title(landing)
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
        title = self._proposer.says(landing)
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
            edits = net(*carried) or edits_of(self._diffs, links[0])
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
        title, diffs = self._proposer.says(landing), self._diffs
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

    def _own_work(self, landing: Landing, links: Sequence[Link], *, alone: bool) -> Edits:
        if any(link.ground == "ruling" or not edits_of(self._diffs, link) for link in links):
            return ()
        own = unexplained(self._diffs, landing, links)
        if not own or not alone:
            return own
        source, title = links[0].source, self._proposer.says(landing)
        theirs = self._proposer.title(source) if source else ""
        if gist(title) == gist(theirs) or (source and source.number and source.number == landing.number):
            return ()
        names = {file_name(edit.path) for link in links for edit in edits_of(self._diffs, link)}
        goes_further = any(
            file_name(edit.path) not in names and not self._diffs.is_support(edit.path) for edit in own
        )
        is_much = self._diffs.size(own) >= _OWN_SHARE * self._diffs.size(
            self._diffs.substance(edits_of(self._diffs, links[0])) + own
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
        is_batch = len({link.origin for link in links}) > 1 or not self._proposer.says(landing)
        title = commits[0].subject if is_batch and len(commits) == 1 else self._proposer.title(landing)
        authors = tuple(person for commit in commits for person in (commit.author, *commit.co_authors))
        return Trace(landing, title or landing.title, authors or landing.authors, in_batch=True, edits=edits)


def _first_subject(landing: Landing) -> str | None:
    return next((commit.subject for commit in parts(landing)), None)
