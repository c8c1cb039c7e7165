"""Commits and what they changed, read in batches: never one git call per commit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from relnotes.formats.messages import split_message
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.text import decode_loosely, unix_lines
from relnotes.formats.titles import one_line
from relnotes.git.contents import GitContents
from relnotes.git.process import as_input
from relnotes.git.raw_diffs import PATCH, RAW_DIFF, parse_delta, split_diffs, with_first_parents
from relnotes.git.repository import Repository
from relnotes.limits import MAX_BODY_CHARS
from relnotes.model.history import Commit, Delta, Person, Point

_COMMIT_FORMAT = "--format=%x00%P%x00%ct%x00%at%x00%aN%x00%aE%x00%ae%x00%B%x00"
_IDENTITY = lazy_pattern(r"(?P<name>[^<>\n]{0,200})<(?P<email>[^<>\s]{1,200})>")
CO_AUTHOR = lazy_pattern(rf"^[ \t]*+co-authored-by:{_IDENTITY.pattern}", re.IGNORECASE | re.MULTILINE)
_LATEST = 50
# More numbers would not fit a command line on Windows.
_MOST_GREPPED = 2500
_NOREPLY = re.compile(
    r"(?:\d+\+)?(?P<login>[A-Za-z0-9][A-Za-z0-9_-]{0,38}(?:\[bot\])?)@users\.noreply\.github\.com",
    re.IGNORECASE,
)


class CommitLog:
    def __init__(self, repository: Repository) -> None:
        self._git = repository.git
        self.contents = GitContents(repository)
        self._deltas: dict[str, Delta] = {}
        self._mapped: dict[Person, Person] = {}
        self._on_mainline: dict[tuple[str, str], bool] = {}

    def between(self, head: str, *excluded: str) -> dict[str, Commit]:
        """The commits that `head` reaches and no excluded one does, by sha."""
        return self._read([head, *(f"^{sha}" for sha in excluded)])

    def lookup(self, shas: Iterable[str]) -> dict[str, Commit]:
        """Those of the commits that this clone has. Shas may be abbreviated."""
        wanted = sorted(set(shas))
        # With --missing, a partial clone does not try to fetch a sha that a message merely mentions.
        return self._read(wanted, "--no-walk", "--ignore-missing", "--missing=allow-any") if wanted else {}

    def recent(self, tip: str, count: int) -> list[Commit]:
        """The end of a commit's first-parent line, newest first."""
        return list(self._read([tip], "--first-parent", f"--max-count={count}").values())

    def mentioning(self, numbers: Iterable[int], revisions: Sequence[str]) -> dict[str, Commit]:
        """Those whose message may name one of the pull requests: `#21`, `!21`, `(21)`, `/pull/21`, `PR 21`."""
        wanted = list(map(str, sorted(numbers)))
        is_few = len(wanted) <= _MOST_GREPPED
        pattern = f"([#!(/-]|PR |pull request )({'|'.join(wanted) if is_few else '[0-9]+'})([^0-9]|$)"
        found = self._read(revisions, "--extended-regexp", f"--grep={pattern}")
        if is_few:
            return found
        names_none = set(wanted).isdisjoint
        return {
            sha: c
            for sha, c in found.items()
            if not names_none(re.findall("[0-9]+", f"{c.subject} {c.body}"))
        }

    def latest_messages(self) -> Iterator[tuple[str, str]]:
        """The subjects and bodies at the end of HEAD's first-parent line, newest first."""
        options = (
            "--first-parent",
            f"--max-count={_LATEST}",
            "--ignore-missing",
            "--format=%x00%s%x00%b%x00",
        )
        fields = decode_loosely(self._git.run("rev-list", *options, "HEAD", "--")).split("\0")
        return zip(fields[1::3], fields[2::3], strict=True)

    def ancestors_among(self, shas: Iterable[str], head: str) -> set[str]:
        """Those of `shas` that `head` reaches."""
        wanted = set(shas)
        if not wanted:
            return set()
        return wanted.difference(self._git.lines("rev-list", "--stdin", stdin=[*sorted(wanted), f"^{head}"]))

    def upstream_tip(self, head: Point, default: str) -> str | None:
        """Where to look for originals. Nowhere if `head` is on the default branch's own first-parent line."""
        return None if self.is_on_mainline(head.sha, default) else default

    def is_on_mainline(self, sha: str, tip: str) -> bool:
        """Whether following first parents from `tip` leads to `sha`."""
        if sha != tip and (sha, tip) not in self._on_mainline:
            rows = self._git.lines("rev-list", "--first-parent", "--parents", tip, f"^{sha}", "--")
            self._on_mainline[sha, tip] = bool(rows) and rows[-1].split()[1:2] == [sha]
        return sha == tip or self._on_mainline[sha, tip]

    def deltas(self, commits: Iterable[Commit]) -> dict[str, Delta]:
        """What each commit changed against its first parent. No blob is read."""
        commits = list(commits)
        if unread := [commit for commit in commits if commit.sha not in self._deltas]:
            output = self._git.run(*RAW_DIFF, stdin=with_first_parents(unread))
            self._deltas.update((sha, parse_delta(diff)) for sha, diff in split_diffs(output))
        return {commit.sha: self._deltas[commit.sha] for commit in commits}

    def patch_ids(self, commits: Sequence[Commit], *, context: int) -> dict[str, str]:
        """Git's patch id of each commit, taken over this many lines of context."""
        if not commits:
            return {}
        patches = self._git.run(*PATCH, f"-U{context}", "--full-index", stdin=with_first_parents(commits))
        rows = self._git.run("patch-id", "--stable", stdin=patches).decode().splitlines()
        return {sha: patch_id for patch_id, sha in map(str.split, rows)}

    def mapped(self, people: Sequence[Person]) -> list[Person]:
        """People from trailers, as the mailmap names them."""
        self._apply_mailmap(people)
        return [self._mapped[person] for person in people]

    def _read(self, revisions: Sequence[str], *options: str) -> dict[str, Commit]:
        output = self._git.run("rev-list", _COMMIT_FORMAT, *options, "--stdin", stdin=as_input(revisions))
        fields = iter(decode_loosely(output).split("\0"))
        commits = [_parse_commit(*row) for row in zip(*[fields] * 8, strict=False)]
        self._apply_mailmap(person for commit in commits for person in commit.co_authors)
        return {commit.sha: self._with_mapped_co_authors(commit) for commit in commits}

    def _apply_mailmap(self, people: Iterable[Person]) -> None:
        """Git maps authors as it prints them, but not the people in trailers."""
        if unmapped := list({person for person in people if person not in self._mapped}):
            rows = self._git.lines(
                "check-mailmap", "--stdin", stdin=[f"{p.name} <{p.email}>" for p in unmapped]
            )
            for person, row in zip(unmapped, rows, strict=True):
                identity = _IDENTITY.match(row)
                self._mapped[person] = (
                    person_of(identity["name"], identity["email"], person.email) if identity else person
                )

    def _with_mapped_co_authors(self, commit: Commit) -> Commit:
        if not commit.co_authors:
            return commit
        mapped = tuple(self._mapped[person] for person in commit.co_authors)
        return commit if mapped == commit.co_authors else commit._replace(co_authors=mapped)


def _parse_commit(
    header: str, parents: str, time: str, written: str, name: str, email: str, raw_email: str, message: str
) -> Commit:
    subject, body = split_message(unix_lines(message).strip())
    co_authors = tuple(person_of(*identity) for identity in CO_AUTHOR.findall(body)) if "<" in body else ()
    return Commit(
        sha=header.split()[1],
        parents=tuple(parents.split()),
        time=int(time) if time.isdigit() else 0,
        written=int(written) if written.isdigit() else 0,
        author=person_of(name, email, raw_email),
        co_authors=co_authors,
        subject=one_line(subject),
        body=_bounded(body),
    )


def _bounded(body: str) -> str:
    """Keep both ends of an over-long body: trailers and footers come last."""
    half = MAX_BODY_CHARS // 2
    return body if len(body) <= MAX_BODY_CHARS else f"{body[:half]}\n{body[-half:]}"


@cache
def person_of(name: str, email: str, raw_email: str = "") -> Person:
    noreply = _NOREPLY.fullmatch(email) or _NOREPLY.fullmatch(raw_email)
    login = noreply["login"] if noreply else None
    return Person(one_line(name) or login or email.partition("@")[0], email, login)
