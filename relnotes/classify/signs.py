"""Matching a change against the signs of every rule in one pass."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple, get_args

from relnotes.classify.paths import PathIndex
from relnotes.classify.titles import Title, tag_key
from relnotes.classify.words import KeywordIndex, words_of
from relnotes.config.base import PATTERN_FLAGS
from relnotes.config.categories import SignKind, Signs
from relnotes.model.history import Entry

KINDS: tuple[SignKind, ...] = get_args(SignKind)
"""The strongest first."""

_RANKS = {kind: rank for rank, kind in enumerate(KINDS)}
_LABEL_WORD = re.compile(r"[\w*+#]+")
_EMOJI_CODE = re.compile(r"(?:^| ):[\w+-]+:(?= |$)")
_WORDING = {
    "labels": "label '{}'",
    "prefixes": "title prefix '{}'",
    "scopes": "scope '{}'",
    "authors": "author '{}'",
    "paths": "changed paths, such as {}",
    "touches": "it changes {}",
    "keywords": "wording '{}'",
    "patterns": "wording '{}'",
    "body": "'{}' in its description",
}
_QUOTED_CHARS = 60


class Evidence(NamedTuple):
    """Sorts with the strongest first: by kind, then by place in the title, then the longer phrase."""

    rank: int
    start: int
    shortness: int
    owner: int
    text: str

    @property
    def kind(self) -> SignKind:
        return KINDS[self.rank]

    def __str__(self) -> str:
        return _WORDING[self.kind].format(self.text)


@dataclass(slots=True)
class Findings:
    """What one change shows. Patterns are slow, so they are tried only when a rule asks."""

    looked_up: dict[int, Evidence]
    title: Title
    entry: Entry


class SignIndex:
    def __init__(self, label_groups: Sequence[str]) -> None:
        self._label_groups = [f"{_label_key(group)} " for group in label_groups]
        self._labels: list[tuple[str, int]] = []
        self._label_owners: dict[str, list[int]] = {}
        self._prefixes: defaultdict[str, list[int]] = defaultdict(list)
        self._scopes: defaultdict[str, list[int]] = defaultdict(list)
        self._authors: defaultdict[str, list[int]] = defaultdict(list)
        self._paths = PathIndex()
        self._touches = PathIndex()
        self._has_touches = False
        self.keywords: KeywordIndex[int] = KeywordIndex()
        self._patterns: list[list[tuple[SignKind, re.Pattern[str]]]] = []

    def add(self, signs: Signs) -> int:
        """Returns the number that these signs are known by. All are added before the first `scan`."""
        owner = len(self._patterns)
        self._labels += [(_label_key(label), owner) for label in signs.labels]
        for table, keys in (
            (self._prefixes, map(tag_key, signs.prefixes)),
            (self._scopes, map(tag_key, signs.scopes)),
            (self._authors, map(_author_key, signs.authors)),
        ):
            for key in keys:
                table[key].append(owner)
        self._paths.add(signs.paths, owner)
        self._touches.add(signs.touches, owner)
        self._has_touches |= bool(signs.touches)
        for keyword in signs.keywords:
            self.keywords.add(keyword, owner)
        kinds: tuple[SignKind, ...] = ("patterns", "body")
        self._patterns.append(
            [(kind, re.compile(pattern, PATTERN_FLAGS)) for kind in kinds for pattern in getattr(signs, kind)]
        )
        return owner

    @property
    def prefixes(self) -> Iterable[str]:
        return self._prefixes

    def has_patterns(self, owner: int) -> bool:
        return bool(self._patterns[owner])

    def scan(self, entry: Entry, title: Title) -> Findings:
        found: dict[int, Evidence] = {}

        def note(kind: SignKind, owners: Iterable[int], text: str, start: int = 0, length: int = 0) -> None:
            for owner in owners:
                if owner not in found:
                    found[owner] = Evidence(_RANKS[kind], start, -length, owner, text)

        for label in entry.labels:
            note("labels", self.owners_of_label(label), label)
        for place, (written, key) in enumerate(title.prefixes):
            note("prefixes", self._prefixes.get(key, ()), written, place)
        for place, tag in enumerate(title.tags):
            note("scopes", self._scopes.get(tag_key(tag), ()), tag, place)
        for author in entry.authors[:1]:
            for name in filter(None, (author.login, author.name)):
                note("authors", self._authors.get(_author_key(name), ()), name)
        if paths := entry.paths:
            note("paths", frozenset.intersection(*map(self._paths.__getitem__, paths)), paths[0])
            for path in paths if self._has_touches else ():
                note("touches", self._touches[path], path)
        words = words_of(title.text)
        for owner, start, end in self.keywords.find(words):
            note("keywords", (owner,), " ".join(words[start:end]), start, end - start)
        return Findings(found, title, entry)

    def evidence(self, owner: int, findings: Findings) -> Evidence | None:
        if found := findings.looked_up.get(owner):
            return found
        for kind, pattern in self._patterns[owner]:
            for text in (findings.title.text,) if kind == "patterns" else _messages(findings.entry):
                if match := pattern.search(text):
                    quoted = " ".join(match[0][:_QUOTED_CHARS].split())
                    return Evidence(_RANKS[kind], 0, 0, owner, quoted)
        return None

    def owners_of_label(self, label: str) -> list[int]:
        if label not in self._label_owners:
            key = _label_key(label)
            names = {key.removeprefix(group) for group in ("", *self._label_groups)}
            self._label_owners[label] = [
                owner for glob, owner in self._labels if any(fnmatchcase(name, glob) for name in names)
            ]
        return self._label_owners[label]


def _label_key(label: str) -> str:
    """`Type: Bug 🐛`, `type/bug` and `type-bug` are one label."""
    words = _LABEL_WORD.findall(_EMOJI_CODE.sub(" ", label).lower().replace("_", " "))
    return " ".join(words) or label


@cache
def _author_key(name: str) -> str:
    return name.lower().removeprefix("@").removeprefix("app/").removesuffix("[bot]")


def _messages(entry: Entry) -> list[str]:
    """The description, and what the commits say: a footer may be in either."""
    landing = entry.source or entry.landing
    messages = [landing.body]
    for place, commit in enumerate(landing.commits):
        if place:
            messages.append(f"{commit.subject}\n{commit.body}")
        elif commit.body != landing.body:
            messages.append(commit.body)
    if entry.restores:
        messages += _messages(entry.restores)
    return [message for message in messages if message]
