"""What a commit's message claims: that it backports, reverts or re-lands something."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from relnotes.forges.forge import Forge
from relnotes.formats.fields import PATTERN_FLAGS
from relnotes.formats.patterns import lazy_pattern
from relnotes.history.references import find_numbers, split_number
from relnotes.history.spelling_schema import BackportSpelling, RevertSpelling
from relnotes.model.history import Landing

S = TypeVar("S", BackportSpelling, RevertSpelling)
_MAX_WRAPPINGS = 6
_EARLIER_QUOTATION = lazy_pattern(r"""\(#([1-9][0-9]{0,8})\)["'”],? (?:and |& )?["'“]""")
_compiled = cache(re.compile)


class Claim(NamedTuple):
    """One reference to another change, by number or by sha."""

    spelling: str
    trust: str
    number: int | None = None
    sha: str | None = None


class Undoing(NamedTuple):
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

    @property
    def is_revert(self) -> bool:
        return self.outright and not self.restores


class _Patterns(Generic[S]):
    """The spellings of one place. Most texts have none of their cues, and cost only those searches."""

    def __init__(self, spellings: Mapping[str, S], place: str) -> None:
        given = ((name, spelling, getattr(spelling, place)) for name, spelling in spellings.items())
        self._rules: list[tuple[str, S, str]] = [
            (name, spelling, text) for name, spelling, text in given if text
        ]
        cues = dict.fromkeys(spelling.cue or "" for _, spelling, _ in self._rules)
        self._cues = [re.compile(cue, re.MULTILINE) for cue in cues]

    def for_text(self, text: str) -> Sequence[tuple[str, S, re.Pattern[str]]]:
        lowered = text.lower()
        cues = text and [cue.pattern for cue in self._cues if cue.search(lowered)]
        if not cues:
            return ()
        return [
            (name, spelling, _compiled(pattern, PATTERN_FLAGS))
            for name, spelling, pattern in self._rules
            if (spelling.cue or "") in cues
        ]


class _Places(Generic[S]):
    def __init__(self, spellings: Mapping[str, S]) -> None:
        self.subject: _Patterns[S] = _Patterns(spellings, "subject")
        self.body: _Patterns[S] = _Patterns(spellings, "body")
        self.branch: _Patterns[S] = _Patterns(spellings, "branch")


class Spellings:
    def __init__(
        self,
        backports: Mapping[str, BackportSpelling],
        reverts: Mapping[str, RevertSpelling],
        slug: str | None,
        forge: Forge | None = None,
    ) -> None:
        self.slug = slug
        self.forge = forge
        self._backports = _Places(backports)
        self._reverts = _Places(reverts)
        self._unwrapped: dict[str, tuple[str, tuple[Claim, ...]]] = {}

    def unwrap(self, title: str) -> tuple[str, tuple[Claim, ...]]:
        """A title without its backport wrapping, and what the wrapping claimed."""
        if title not in self._unwrapped:
            self._unwrapped[title] = self._unwrap(title)
        return self._unwrapped[title]

    def _unwrap(self, title: str) -> tuple[str, tuple[Claim, ...]]:
        if not self._backports.subject.for_text(title):
            return title, ()
        claims: list[Claim] = []
        for _ in range(_MAX_WRAPPINGS):
            matches = (
                (name, match)
                for name, spelling, pattern in self._backports.subject.for_text(title)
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
            for name, spelling, pattern in self._backports.subject.for_text(title):
                if spelling.trust != "always":
                    for match in pattern.finditer(title):
                        claims += self._claims(name, spelling.trust, match)
        return title, tuple(claims)

    def backport_claims(self, landing: Landing) -> list[Claim]:
        """From the title, the branch, the body and the inner commits. A title that names numbers is final."""
        claims = list(self.unwrap(landing.title)[1])
        others = self._search(self._backports, landing)
        for commit in landing.commits:
            if commit is not landing.commits[0] or not commit.subject.startswith(landing.title):
                subject = split_number(commit.subject, self.slug)[0]
                others += (claim for claim in self.unwrap(subject)[1] if claim.trust == "always")
        if not claims and not others:
            return []
        named_in_title = any(claim.number and claim.trust == "always" for claim in claims)
        claims += (claim for claim in others if claim.sha or not named_in_title)
        return [
            claim for claim in dict.fromkeys(claims) if claim.number is None or claim.number != landing.number
        ]

    def undoing(self, title: str, *landings: Landing) -> Undoing | None:
        """Read a change as a revert or a re-landing; None if nothing says that it is one."""
        layers = list(self._layers(title)) if self._reverts.subject.for_text(title) else []
        claims = [claim for landing in landings for claim in self._search(self._reverts, landing)]
        if not layers and not claims:
            return None
        if not layers:
            by_number = any(claim.number and claim.trust == "always" for claim in claims)
            return Undoing(tuple(claims), outright=by_number)
        name, spelling, match = layers[0]
        quoted = match.groupdict().get("title")
        claims += self._claims(name, spelling.trust, match)
        if quoted and (number := split_number(quoted, self.slug)[1]):
            claims.append(Claim(name, spelling.trust, number))
        # Revert "a (#2)" and "b (#3)"
        claims += (
            Claim(name, spelling.trust, int(number)) for number in _EARLIER_QUOTATION.findall(quoted or "")
        )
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
                for name, spelling, pattern in self._reverts.subject.for_text(title or "")
                if (match := pattern.search(title or ""))
            )
            layer = next(matches, None)
            if layer is None:
                return
            yield layer
            quoted = layer[2].groupdict().get("title")
            title = quoted and self.unwrap(split_number(quoted, self.slug)[0])[0]

    def _search(self, places: _Places[S], landing: Landing) -> list[Claim]:
        """The claims in a landing's branch and bodies."""
        texts = {landing.body: places.body}
        for commit in landing.commits:
            texts[commit.body] = places.body
        if landing.branch:
            texts = {landing.branch: places.branch, **texts}
        claims: list[Claim] = []
        for text, patterns in texts.items():
            for name, spelling, pattern in patterns.for_text(text):
                for match in pattern.finditer(text):
                    claims += self._claims(name, spelling.trust, match)
        return claims

    def _claims(self, name: str, trust: str, match: re.Match[str]) -> Iterator[Claim]:
        groups = match.groupdict()
        ours, unsure = find_numbers(groups.get("numbers") or "", self.slug)
        yield from (Claim(name, trust, number) for number in ours)
        yield from (Claim(name, "similar" if trust == "always" else trust, number) for number in unsure)
        if sha := groups.get("sha"):
            yield Claim(name, trust, sha=sha.lower())


def _without(wrapping: re.Match[str]) -> str:
    groups = wrapping.groupdict()
    if groups.get("title") is not None:
        return str(groups["title"]).strip()
    before, after = wrapping.string[: wrapping.start()], wrapping.string[wrapping.end() :]
    kept = before + (groups.get("keep") or "")
    return " ".join(f"{kept}{'' if after.startswith('[') else ' '}{after}".split())
