"""What a landing's links account for in its diff, and what they leave over."""

from collections.abc import Sequence

from relnotes.history.diffs import NEARLY_ALL, Diffs, file_name
from relnotes.history.fingerprints import parts, whole
from relnotes.history.links import Link
from relnotes.model.diffs import Edits, net
from relnotes.model.history import Landing


def edits_of(diffs: Diffs, link: Link) -> Edits:
    if link.picked and (edits := diffs.of_commit(link.picked)):
        return edits
    return diffs.of(link.source) if link.source else ()


def uncarried(diffs: Diffs, landing: Landing, links: Sequence[Link]) -> Edits:
    """What the landing changed, less its commits that have another's patch."""
    carriers = {link.carrier for link in links if link.carrier}
    if not carriers:
        return diffs.of(landing)
    rest = () if whole(landing) in carriers else (c for c in parts(landing) if c.sha not in carriers)
    return net(*(diffs.of_commit(commit.sha) for commit in rest))


def unexplained(diffs: Diffs, landing: Landing, links: Sequence[Link]) -> Edits:
    rest = uncarried(diffs, landing, links)
    carried = {link.origin for link in links if link.carrier}
    sources = [
        (link, edits_of(diffs, link)) for link in links if link.origin not in carried or not link.picked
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
