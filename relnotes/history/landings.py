"""Grouping commits into landings: one for each pull request, and one for each direct commit."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from relnotes.forges.merges import ADVISORY_MERGE, read_merge
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.titles import is_release_title
from relnotes.history.likeness import gist
from relnotes.history.references import split_number
from relnotes.history.spellings import Spellings
from relnotes.model.history import Commit, Landing

_BARE_MERGE = lazy_pattern(rf"(?!{ADVISORY_MERGE})(?:Auto-?)?Merg(?:ed?|ing)\b", re.IGNORECASE)
_PREFIXED = lazy_pattern(r"\[|\w++(?:\([^)]*+\))?+!?+: ")
_LONG_LIVED = lazy_pattern(
    r"dev(?:el|elop|elopment)?|stag(?:e|ing)|next|(?:releases?|hotfix)[/-].*|v?[0-9.]++x?"
)
_SUBTREE = lazy_pattern(r"subtree|^Add '.+/' from commit|^Merge commit '\w+' as '", re.IGNORECASE)
_BRANCH = (
    r"(?:main|master|trunk|dev(?:elop)?|stable|upstream|(?:release|branch|maintenance)\S*+|\S*?\d\.[\dx]\S*+)"
)
_SYNC = lazy_pattern(
    rf"(?:\w++(?:\([^)]*+\))?+: )?(?:(?:back|forward)[ -]?)?(?:merg(?:ed?|ing)|sync) (?:(?:back|the|branch|tag) )*+"
    rf"\W?{_BRANCH}\W?(?: \S++){{0,3}} (?:into|to|with) (?:the )?\W?{_BRANCH}\W?(?: branch)?\.?",
    re.IGNORECASE,
)
# A contributor's fork counts its own pull requests from 1, far below the project's.
_FORK_NUMBER_GAP = 100


@dataclass(slots=True)
class _Merge:
    """A merge whose incoming commits are being walked."""

    landing: Landing | None
    pending: Iterator[Commit]
    first_nested: int
    inner: list[Commit] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    """For each inner commit, how many landings came before it."""

    @property
    def work(self) -> list[Commit]:
        return [commit for commit in self.inner if len(commit.parents) < 2]


def mainline(commits: Mapping[str, Commit], head: str) -> list[Commit]:
    """The first-parent line from `head`, as far as `commits` has it, oldest first."""
    line = []
    while commit := commits.get(head):
        line.append(commit)
        head = commit.parents[0] if commit.parents else ""
    return line[::-1]


def group_landings(commits: Mapping[str, Commit], head: str, spellings: Spellings) -> list[Landing]:
    """Every commit lands once, oldest first, under the merge that first brought it in."""
    unclaimed = dict(commits)

    def claim(*tips: str) -> Iterator[Commit]:
        for tip in tips:
            line = mainline(unclaimed, tip)
            for commit in line:
                del unclaimed[commit.sha]
            yield from line

    def claim_all(*tips: str) -> Iterator[Commit]:
        pending = list(tips)
        while pending:
            if commit := unclaimed.pop(pending.pop(), None):
                yield commit
                pending += commit.parents

    def is_import(merge: Commit) -> bool:
        """Whether it brings in a history with a root of its own. In a first release, that may be the project's."""
        line = mainline(unclaimed, merge.parents[1]) if roots else []
        is_rooted = bool(line) and not line[0].parents
        return is_rooted and (not is_first or bool(_SUBTREE.search(f"{merge.subject}\n{merge.body}")))

    roots = [commit for commit in commits.values() if not commit.parents]
    is_first = bool(roots) and any(not commit.parents for commit in mainline(commits, head)[:1])
    landings: list[Landing] = []
    # An explicit stack, as years of `git pull` nest merges deeper than Python recurses.
    stack = [_Merge(None, claim(head), 0)]
    owners: list[_Merge] = []
    while stack:
        commit = next(stack[-1].pending, None)
        if commit is None:
            merge = stack.pop()
            if owners and owners[-1] is merge:
                owners.pop()
            if merge.landing:
                if merge.inner and _only_carries(merge.landing, merge, landings):
                    _release_inner(merge, landings, spellings)
                _close(merge.landing, merge, landings)
            continue
        landing: Landing | None = read_landing(commit, spellings)
        if landing and len(commit.parents) > 1 and is_import(commit):
            landing = landing._replace(imported=tuple(claim_all(*commit.parents[1:])))
            if owners and owners[-1].landing and not landing.number:
                owner = owners[-1].landing
                owners[-1].landing = owner._replace(imported=(*owner.imported, commit, *landing.imported))
            else:
                landings.append(landing)
            continue
        if owners and landing and _is_inner(landing, owners[-1], spellings):
            owners[-1].inner.append(commit)
            owners[-1].places.append(len(landings))
            landing = None
        if len(commit.parents) > 1:
            stack.append(_Merge(landing, claim(*commit.parents[1:]), len(landings)))
            if landing and (landing.number or not _BARE_MERGE.match(landing.title)):
                owners.append(stack[-1])
        elif landing:
            landings.append(landing)
    return landings


def read_landing(commit: Commit, spellings: Spellings) -> Landing:
    """What one commit says of its pull request."""
    authors = (commit.author, *commit.co_authors)
    forge, slug = spellings.forge, spellings.slug
    cites_issues = forge is not None and forge.sign != "#"
    title, trailing = (commit.subject, None) if cites_issues else split_number(commit.subject, slug)
    merged = read_merge(commit.subject, commit.body)
    if not merged:
        return Landing((commit,), trailing, title or "(no commit message)", commit.body, authors)
    title = merged.title or commit.subject
    in_subject = merged.title and merged.title in commit.subject
    if trailing and not in_subject and len(commit.parents) < 2:
        # A merge that was picked, and then squashed as a pull request of its own.
        return Landing((commit,), trailing, f"{title} (#{merged.number})", merged.body, authors)
    number = merged.number if merged.is_on(forge) and merged.is_in(slug) else None
    return Landing((commit,), number, title, merged.body, authors, merged.branch)


def _is_untitled(landing: Landing) -> bool:
    commit = landing.commits[0]
    # What a merge bot writes where it has lost the title.
    if landing.title in ("undefined", "null"):
        return True
    merged = landing.title == commit.subject and read_merge(commit.subject, commit.body)
    return bool(merged and not merged.title)


def _is_inner(landing: Landing, owner: _Merge, spellings: Spellings) -> bool:
    """Whether a commit inside a merged branch is part of that merge's change, rather than one of its own."""
    assert owner.landing
    number, outer = landing.number, owner.landing.number
    if number is None or number == outer:
        return True
    if outer is None:
        return False
    return (
        (2 * number < outer and outer - number > _FORK_NUMBER_GAP and len(landing.commits[0].parents) > 1)
        or gist(landing.title) == gist(owner.landing.title)
        or any(claim.number == number for claim in spellings.backport_claims(owner.landing))
    )


def _only_carries(landing: Landing, merge: _Merge, landings: list[Landing]) -> bool:
    """Whether a merge brings in a line of work, such as `develop`, whose direct commits are changes too."""
    work = merge.work
    if landing.title == ADVISORY_MERGE or landing.imported:
        return False
    if _SYNC.fullmatch(landing.title):
        return True
    if landing.number is None:
        is_described = _PREFIXED.match(landing.title) or any(
            gist(c.subject) == gist(landing.title) for c in work
        )
        return not is_described or is_release_title(landing.title)
    pull_requests = sum(1 for nested in landings[merge.first_nested :] if nested.number)
    if _LONG_LIVED.fullmatch(landing.branch):
        return pull_requests > 0 or is_release_title(landing.title)
    # A topic branch may cite an issue or two as (#N).
    return pull_requests > len(work)


def _release_inner(merge: _Merge, landings: list[Landing], spellings: Spellings) -> None:
    for commit, place in reversed(list(zip(merge.inner, merge.places, strict=True))):
        if len(commit.parents) < 2:
            landings.insert(place, read_landing(commit, spellings))
    merge.inner = [commit for commit in merge.inner if len(commit.parents) > 1]


def _close(landing: Landing, merge: _Merge, landings: list[Landing]) -> None:
    nested, work = landings[merge.first_nested :], merge.work
    if landing.number is None and not merge.inner and not landing.imported and len(nested) == 1:
        # A plain merge of a single change is only the way that it arrived.
        landings[-1] = nested[0]._replace(
            commits=(*nested[0].commits, *landing.commits), arrived_by=landing.sha
        )
        return
    # The merge's own author only pressed the button.
    authors = nested[0].authors if len(nested) == 1 else landing.authors
    if work:
        writers = (person for commit in work for person in (commit.author, *commit.co_authors))
        authors = (*writers, *landing.commits[0].co_authors)
    landings.append(
        landing._replace(
            commits=(*landing.commits, *merge.inner),
            title=work[0].subject if work and _is_untitled(landing) else landing.title,
            authors=authors,
            nested=tuple(inside.sha for inside in nested),
            only_merges=not work and not landing.imported,
        )
    )
