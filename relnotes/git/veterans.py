"""Everyone who wrote or co-wrote a commit that a baseline reaches.

To know that someone is not among them takes the whole history. So a reading that gets to the end leaves a roll:
each person, with the depth on the baseline's first-parent line at which they arrived. Any other baseline takes
from it those who had arrived where its history leaves that line, and reads only what it has gained since.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from relnotes.formats.text import decode_loosely
from relnotes.git.commits import CO_AUTHOR, CommitLog, person_of
from relnotes.git.process import Output, as_input
from relnotes.git.repository import Repository
from relnotes.model.history import Person
from relnotes.storage.cache import Cache
from relnotes.storage.files import read_bytes

# Not git's own trailers, which a user's settings change, and which miss those in the middle of a squash's message.
_WALK = ("rev-list", "--format=%x00%H %P%x00%aN%x00%aE%x00%an%x00%ae%n%B", "--stdin")
# Where nobody is new, these usually show it, and reading on would only take a core from the draft.
_READ_AHEAD = 3000
_BRACKET = ord("<")

_Mention = str
"""A person before any mailmap, which may change: an author's name and address around a NUL, or a trailer."""


class _Roll(NamedTuple):
    tip: str | None
    depth: int
    arrivals: dict[_Mention, int]


_NOBODY = _Roll(None, 0, {})


class Veterans:
    def __init__(self, repository: Repository, log: CommitLog, cache: Cache, baseline: str) -> None:
        self._repository, self._git, self._log = repository, repository.git, log
        self._cache, self._key = cache, f"roll 1 {repository.git_dir}"
        self._baseline = baseline
        self._commits: dict[bytes, tuple[list[bytes], list[_Mention]]] = {}
        self._mentions: dict[bytes, _Mention | None] = {}

    @contextmanager
    def reading(self) -> Iterator[Iterator[Person]]:
        """Git starts at once, beside the caller, and reads on only as far as the people are taken."""
        saved = self._saved_roll()
        shared = self._shared_part(saved)
        if shared is None:
            saved = shared = _NOBODY
        ends = as_input([self._baseline, *([f"^{shared.tip}"] if shared.tip else [])])

        def everyone(newest: Output) -> Generator[Person, None, None]:
            yield from self._authors([mention for mention in shared.arrivals if "\0" in mention])
            yield from self._read(newest)
            if len(self._commits) == _READ_AHEAD:
                with self._git.running((*_WALK, f"--skip={_READ_AHEAD}"), stdin=ends) as older:
                    yield from self._read(older)
            if (roll := self._extended(shared)).depth > saved.depth:
                self._cache.save(self._key, [self._grafts(), *roll])
            mentions = {*shared.arrivals, *filter(None, self._mentions.values())}
            written = [_co_author(mention) for mention in mentions if "\0" not in mention]
            yield from written
            yield from self._log.mapped(written)

        with (
            self._git.running((*_WALK, f"--max-count={_READ_AHEAD}"), stdin=ends) as newest,
            closing(everyone(newest)) as people,
        ):
            yield people

    def _saved_roll(self) -> _Roll:
        saved = self._cache.load(self._key)
        return _Roll(*saved[1:]) if saved and saved[0] == self._grafts() else _NOBODY

    def _grafts(self) -> str:
        """All that can give a commit other parents or authors under the same sha."""
        each = "--glob=refs/replace"
        grafts, *replaced = self._git.lines(
            "rev-parse", "--git-path", "info/grafts", each, "--symbolic", each
        )
        folder = self._repository.work_tree or self._repository.git_dir
        return repr((read_bytes(folder / grafts), replaced))

    def _shared_part(self, roll: _Roll) -> _Roll | None:
        """The roll up to the last commit of its line that the baseline reaches. None if its tip is gone."""
        if roll.tip in (None, self._baseline):
            return roll
        # With --missing, a partial clone does not try to fetch a tip that is gone.
        walk = ("rev-list", "--first-parent", "--parents", "--missing=allow-any")
        status, output, _ = self._git.attempt(*walk, f"{roll.tip}", f"^{self._baseline}", "--")
        if status:
            return None
        if not (beyond := output.decode().splitlines()):
            return roll
        depth, parents = roll.depth - len(beyond), beyond[-1].split()[1:]
        arrivals = {mention: arrived for mention, arrived in roll.arrivals.items() if arrived <= depth}
        return _Roll(next(iter(parents), None), depth, arrivals)

    def _read(self, output: Output) -> Iterator[Person]:
        """Notes every commit, and gives each person when they are first met."""
        known = self._mentions
        people: list[_Mention] = []
        for rows in output.lines():
            for row in [row for row in rows if row[:1] == b"\0" or _BRACKET in row]:
                if is_author := row[:1] == b"\0":
                    _, shas, row = row.split(b"\0", 2)
                    sha, *parents = shas.split()
                    self._commits[sha] = parents, (people := [])
                if row not in known:
                    text = decode_loosely(row)
                    if is_author:
                        name, email, _, raw_email = text.split("\0")
                        known[row] = row.split(b"\0", 2)[2].decode("latin-1")
                        yield person_of(name, email, raw_email)
                    elif trailer := CO_AUTHOR.match(text):
                        known[row] = trailer[0]
                        yield _co_author(trailer[0])
                    else:
                        known[row] = None
                if mention := known[row]:
                    people.append(mention)

    def _extended(self, roll: _Roll) -> _Roll:
        """With the commits that were read. Empty where the baseline's own line does not lead to the roll's tip."""
        line, below = [], [self._baseline.encode()]
        end = [roll.tip.encode()] if roll.tip else []
        while below != end:
            if not below or below[0] not in self._commits:
                return _NOBODY
            line.append(below[0])
            below = self._commits[below[0]][0][:1]
        arrivals = dict(roll.arrivals)
        for depth, sha in enumerate(reversed(line), roll.depth + 1):
            brought = [sha]
            while brought:
                if commit := self._commits.pop(brought.pop(), None):
                    brought += commit[0]
                    for mention in commit[1]:
                        arrivals.setdefault(mention, depth)
        return _Roll(self._baseline, roll.depth + len(line), arrivals)

    def _authors(self, mentions: Sequence[_Mention]) -> Iterable[Person]:
        """As git would print them under today's mailmap."""
        written = [mention.encode("latin-1").split(b"\0") for mention in mentions]
        contacts = b"".join(b"%s <%s>\n" % (name, email) for name, email in written)
        rows = self._git.run("check-mailmap", "--stdin", stdin=contacts).split(b"\n")[:-1] if written else []
        for row, (_, raw_email) in zip(rows, written, strict=True):
            name, _, email = row.removesuffix(b">").partition(b"<")
            mapped = decode_loosely(b"\0".join((name.removesuffix(b" "), email, raw_email)))
            yield person_of(*mapped.split("\0"))


def _co_author(trailer: str) -> Person:
    return person_of(*CO_AUTHOR.findall(trailer)[0])
