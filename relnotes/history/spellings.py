"""What a commit's message claims: that it backports, reverts or re-lands something."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from relnotes.config.base import PATTERN_FLAGS
from relnotes.config.spellings import BackportSpelling, RevertSpelling, Spelling
from relnotes.history.references import find_numbers, split_number
from relnotes.model.history import Landing

S = TypeVar("S", bound=Spelling)
_MAX_WRAPPINGS = 6


@dataclass(frozen=True, slots=True)
class Claim:
    """One reference to another change, by number or by sha."""

    spelling: str
    trust: str
    number: int | None = None
    sha: str | None = None


@dataclass(frozen=True, slots=True)
class Undoing:
    """What a revert or a re-landing says of itself."""

    claims: tuple[Claim, ...]
    quoted: str | None = None
    """The title of what it reverts or re-lands."""
    trust: str = "always"
    outright: bool = False
    """Whether it says so by title or by number. A sha in a body often speaks of a squash's own inner commit."""
    relands: bool = False
    restores: bool = False
    """Whether, with every layer of quoting read, the change in the middle comes back."""
    innermost: str | None = None
    """The title of that change."""


class _Patterns(Generic[S]):
    def __init__(self, spellings: Mapping[str, S]) -> None:
        def compiled(place: str) -> list[tuple[str, S, re.Pattern[str]]]:
            given = ((name, spelling, getattr(spelling, place)) for name, spelling in spellings.items())
            return [
                (name, spelling, re.compile(text, PATTERN_FLAGS)) for name, spelling, text in given if text
            ]

        self.subject, self.body, self.branch = compiled("subject"), compiled("body"), compiled("branch")


class Spellings:
    def __init__(
        self,
        backports: Mapping[str, BackportSpelling],
        reverts: Mapping[str, RevertSpelling],
        slug: str | None,
    ) -> None:
        self.slug = slug
        self._backports = _Patterns(backports)
        self._reverts = _Patterns(reverts)
        self._unwrapped: dict[str, tuple[str, tuple[Claim, ...]]] = {}

    def unwrap(self, title: str) -> tuple[str, tuple[Claim, ...]]:
        """A title without its backport wrapping, and what the wrapping claimed."""
        if title not in self._unwrapped:
            self._unwrapped[title] = self._unwrap(title)
        return self._unwrapped[title]

    def _unwrap(self, title: str) -> tuple[str, tuple[Claim, ...]]:
        claims: list[Claim] = []
        for _ in range(_MAX_WRAPPINGS):
            matches = (
                (name, match)
                for name, spelling, pattern in self._backports.subject
                if spelling.trust == "always" and (match := pattern.search(title))
            )
            name, match = next(matches, ("", None))
            if match is None:
                break
            # A backport of a backport names the true original innermost.
            claims = list(self._claims(name, "always", match)) or claims
            title = _without(match)
            bare, number = split_number(title, self.slug)
            title = bare if number and any(claim.number == number for claim in claims) else title
        if not any(claim.number for claim in claims):
            for name, spelling, pattern in self._backports.subject:
                if spelling.trust != "always":
                    for match in pattern.finditer(title):
                        claims += self._claims(name, spelling.trust, match)
        return title, tuple(claims)

    def backport_claims(self, landing: Landing) -> list[Claim]:
        """From the title, the branch, the body and the inner commits. A title that names numbers is final."""
        claims = list(self.unwrap(landing.title)[1])
        named_in_title = any(claim.number and claim.trust == "always" for claim in claims)
        others = list(self._search(self._backports, landing.branch, _bodies(landing)))
        for commit in landing.commits:
            if commit.subject != landing.title:
                subject = split_number(commit.subject, self.slug)[0]
                others += (claim for claim in self.unwrap(subject)[1] if claim.trust == "always")
        claims += (claim for claim in others if claim.sha or not named_in_title)
        return [
            claim for claim in dict.fromkeys(claims) if claim.number is None or claim.number != landing.number
        ]

    def undoing(self, title: str, *landings: Landing) -> Undoing | None:
        """Read a change as a revert or a re-landing; None if nothing says that it is one."""
        layers = list(self._layers(title))
        branch = next((landing.branch for landing in landings if landing.branch), "")
        bodies = [body for landing in landings for body in _bodies(landing)]
        claims = list(self._search(self._reverts, branch, bodies))
        if not layers:
            by_number = any(claim.number and claim.trust == "always" for claim in claims)
            return Undoing(tuple(claims), outright=by_number) if claims else None
        name, spelling, match = layers[0]
        quoted = match.groupdict().get("title")
        claims += self._claims(name, spelling.trust, match)
        if quoted and (number := split_number(quoted, self.slug)[1]):
            claims.append(Claim(name, spelling.trust, number))
        innermost = layers[-1][2].groupdict().get("title")
        return Undoing(
            claims=tuple(claims),
            quoted=quoted,
            trust=spelling.trust,
            outright=True,
            relands=spelling.relands,
            restores=sum(not layer[1].relands for layer in layers) % 2 == 0,
            innermost=innermost and self.unwrap(split_number(innermost, self.slug)[0])[0],
        )

    def undo_depth(self, title: str) -> int:
        """How many times a title says "revert" or "reapply" of another."""
        return sum(1 for _ in self._layers(title))

    def _layers(self, title: str | None) -> Iterator[tuple[str, RevertSpelling, re.Match[str]]]:
        for _ in range(_MAX_WRAPPINGS):
            matches = (
                (name, spelling, match)
                for name, spelling, pattern in self._reverts.subject
                if title and (match := pattern.search(title))
            )
            layer = next(matches, None)
            if layer is None:
                return
            yield layer
            quoted = layer[2].groupdict().get("title")
            title = quoted and self.unwrap(split_number(quoted, self.slug)[0])[0]

    def _search(
        self,
        patterns: _Patterns[BackportSpelling] | _Patterns[RevertSpelling],
        branch: str,
        bodies: list[str],
    ) -> Iterator[Claim]:
        for text, rules in ((branch, patterns.branch), *((body, patterns.body) for body in bodies)):
            for name, spelling, pattern in rules if text else ():
                for match in pattern.finditer(text):
                    yield from self._claims(name, spelling.trust, match)

    def _claims(self, name: str, trust: str, match: re.Match[str]) -> Iterator[Claim]:
        groups = match.groupdict()
        ours, unsure = find_numbers(groups.get("numbers") or "", self.slug)
        yield from (Claim(name, trust, number) for number in ours)
        yield from (Claim(name, "similar" if trust == "always" else trust, number) for number in unsure)
        if sha := groups.get("sha"):
            yield Claim(name, trust, sha=sha.lower())


def _bodies(landing: Landing) -> list[str]:
    return list(dict.fromkeys(filter(None, (landing.body, *(commit.body for commit in landing.commits)))))


def _without(wrapping: re.Match[str]) -> str:
    groups = wrapping.groupdict()
    if groups.get("title") is not None:
        return str(groups["title"]).strip()
    before, after = wrapping.string[: wrapping.start()], wrapping.string[wrapping.end() :]
    kept = before + (groups.get("keep") or "")
    return " ".join(f"{kept}{'' if after.startswith('[') else ' '}{after}".split())
