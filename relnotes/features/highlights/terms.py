"""The subjects that a change could be filed under: its scope, its folders and the words of its title.
From those, its files and its author, how alike two changes are."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import hypot, log

from relnotes.features.highlights.ranking import RankedChange, Series
from relnotes.features.highlights.vocabulary import CATCH_ALL_SCOPES, PLAIN_FOLDERS, is_common, is_vague

# How far each kind of term is trusted to say what a change is about.
SCOPE = 4.0
THEME = 3.0
PHRASE = 2.5
NAME = 2.0
FOLDER = 1.75
FILE = 1.25
WORD = 1.0
_NAMING_ORDER = (FILE, FOLDER, WORD, NAME, SCOPE, PHRASE, THEME)

# What each kind of sign adds to the likeness of two changes, where they agree in all of it.
_SAME_TERMS = 1.0
_SAME_FILES = 0.6
_SAME_AUTHOR = 0.1
_SAME_WORDS = 0.5
_SAME_THEME = 0.25
_MENTIONED = 0.3

_DESCRIBING = re.compile(r"[a-z]\w{2,}")
_NUMBER = re.compile(r"(?:#|/pull/)(\d{1,10})\b")
_WORD = re.compile(r"\d*+[^\W\d_][\w+]*+(?:\.\d\w*+)*+|[^\w\s`\\-]")
_NOT_IN_KEY = re.compile(r"[\W_]")
_SOURCE_FILE = re.compile(
    r"([A-Za-z][\w-]{2,}?)(?:[_-]v\d)?\.(?:c|cc|cpp|cs|cu|go|h|java|jsx?|kt|php|py|rb|rs|swift|tsx?)"
)
# `router-plugin/` belongs with `router/`.
_COMPANION = re.compile(r"[-_](?:extension|plugin|core|utils?)$")
_UBIQUITOUS = 0.3
"""A folder or file with more than this share of a release's changes tells none of them apart."""
_MOSTLY = 0.6
_SMOOTHING = 1.0
_UNSHARED = 0.3
_FEW_FILES = 8
_MOST_PATHS = 50
_MOST_CHARS = 300
_MOST_BODY_CHARS = 700
_REMEMBERED = 8192
"""Changes whose words are kept, as the editor drafts again after every ruling."""

Term = tuple[str, float]
"""As it was written, and its strength."""


class Terms:
    """The scope `UCX`, the folder `ucx/` and the word `ucx` are one term, so each finds the others."""

    def __init__(self, ranking: Sequence[RankedChange], project: str | None) -> None:
        places = {ranked: _places_of(ranked.paths) for ranked in ranking}
        counts = Counter(name for found in places.values() for name in found)
        most = max(_UBIQUITOUS * len(ranking), 2)
        ubiquitous = [project or "", *(name for name, count in counts.items() if count > most)]
        everywhere = {term_key(name) for name in ubiquitous}
        # In `kestrel_cuda`, `CUDA` says nothing either.
        everywhere |= {term_key(word) for name in ubiquitous for word in _NOT_IN_KEY.split(name)}
        self.strengths: dict[RankedChange, dict[str, float]] = {}
        self.said: dict[RankedChange, frozenset[str]] = {}
        """The terms that a reader sees in its title, and its themes."""
        self._spellings: defaultdict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
        for ranked in ranking:
            strengths = self.strengths[ranked] = {}
            said = (*_labels(ranked), *_words_of(ranked.change.summary, ranked.opens_with_verb))
            self.said[ranked] = frozenset(term_key(written) for written, _ in said) - everywhere
            self.said[ranked] |= {term_key(theme) for theme in ranked.themes}
            for written, strength in (*said, *places[ranked].items()):
                key = term_key(written)
                if key in everywhere and strength < THEME:
                    continue
                known = strengths.get(key, 0)
                # A second witness, such as the folder for a word, makes it surer.
                strengths[key] = max(known, strength) + min(known, strength) / 4
                self._spellings[key][_NAMING_ORDER.index(strength), written] += 1
        self._prefer_phrases()
        self._vectors = _joined(
            (_SAME_TERMS, self.strengths),
            (_SAME_FILES, {r: dict.fromkeys(r.paths[:_MOST_PATHS], 1.0) for r in ranking}),
            (_SAME_AUTHOR, {r: {author.name: 1.0 for author in r.change.authors[:1]} for r in ranking}),
            (_SAME_WORDS, {r: _described(r.change.summary, r.body) for r in ranking}),
        )
        self._mentions = {r: set(map(int, _NUMBER.findall(r.body))) for r in ranking}
        self.uses = Counter(key for strengths in self.strengths.values() for key in strengths)

    def likeness(self, one: RankedChange, other: RankedChange) -> float:
        ours, theirs = self._vectors[one], self._vectors[other]
        # In order, so that the sum rounds the same way in every run.
        shared = sum([ours[key] * theirs[key] for key in sorted(ours.keys() & theirs.keys())])
        numbers = (
            (one, other.change.original or other.change.number),
            (other, one.change.original or one.change.number),
        )
        shared += _SAME_THEME * any(theme in other.themes for theme in one.themes)
        return shared + _MENTIONED * any(number in self._mentions[ranked] for ranked, number in numbers)

    def names_for(self, series: Series) -> frozenset[str]:
        """The terms that a bullet which tells this series could be led by."""
        return frozenset(
            key for key in self.strengths[series.lead] if self.uses[key] > 1 and self._is_readable(key)
        )

    def _is_readable(self, key: str) -> bool:
        """Users do not know the files, nor folders such as `op_host`, unless some title speaks of them."""
        return any(
            written.isalpha() and not is_vague(written.lower())
            if _NAMING_ORDER[rank] == FOLDER
            else _NAMING_ORDER[rank] != FILE
            for rank, written in self._spellings[key]
        )

    def _prefer_phrases(self) -> None:
        """Where `browser` mostly comes as `file browser`, the phrase is the term."""
        uses = Counter(key for strengths in self.strengths.values() for key in strengths)
        parts = {
            key: [term_key(word) for word in written.split()]
            for key, spellings in self._spellings.items()
            for rank, written in spellings
            if uses[key] > 1 and _NAMING_ORDER[rank] == PHRASE
        }
        for strengths in self.strengths.values():
            for phrase in parts.keys() & strengths.keys():
                for word in parts[phrase]:
                    if strengths.get(word, THEME) < THEME and uses[phrase] >= _MOSTLY * uses[word]:
                        del strengths[word]

    def name(self, keys: Collection[str], group: Sequence[Series]) -> str:
        """Of the terms that a group shares, the one that says most about it."""

        def telling(key: str) -> tuple[float, str]:
            strength = sum(self.strengths[series.lead][key] for series in group)
            return strength * log(1 + len(self.strengths) / self.uses[key]), key

        return self.spelling(max(keys, key=telling))

    def spelling(self, key: str) -> str:
        """The one that reads best, and of those the most used."""
        spellings = self._spellings[key]
        rank, written = max(spellings, key=lambda spelling: (spelling[0], spellings[spelling]))
        first = written.split()[0]
        is_prose = _NAMING_ORDER[rank] in (WORD, PHRASE) and first.isalpha() and first.islower()
        return written[0].upper() + written[1:] if is_prose else written


@lru_cache(maxsize=65536)
def term_key(written: str) -> str:
    """`File browser`, `file-browsers` and `FileBrowser` are one."""
    key = _NOT_IN_KEY.sub("", written.lower()) or written
    return key[:-1] if key.endswith("s") and len(key) > 3 and key[-2] not in "su" else key


def _joined(
    *kinds: tuple[float, Mapping[RankedChange, Mapping[str, float]]],
) -> dict[RankedChange, dict[int, float]]:
    """One vector for each change. The product of two is the weighted sum of each kind's TF-IDF cosine."""
    vectors: dict[RankedChange, dict[int, float]] = defaultdict(dict)
    start = 0
    for weight, found in kinds:
        uses = Counter(key for signs in found.values() for key in signs)
        rarity = {
            key: log(_SMOOTHING + len(found) / count)
            for key, count in uses.items()
            if count < max(len(found), 4)
        }
        places = {key: place for place, key in enumerate(rarity, start)}
        start += len(places)
        for ranked, signs in found.items():
            # What no other change has counts for less, or a long title would be like nothing.
            values = {
                key: strength * rarity[key] * (1 if uses[key] > 1 else _UNSHARED)
                for key, strength in signs.items()
                if key in rarity
            }
            scale = weight**0.5 / (hypot(*values.values()) or 1)
            vectors[ranked].update(
                (places[key], value * scale) for key, value in values.items() if uses[key] > 1
            )
    return vectors


@lru_cache(maxsize=_REMEMBERED)
def _described(summary: str, body: str) -> Mapping[str, float]:
    text = f"{summary} {body[:_MOST_BODY_CHARS]}"
    return dict.fromkeys(_DESCRIBING.findall(text.lower()), 1.0)


def _labels(ranked: RankedChange) -> Iterator[Term]:
    yield from ((theme, THEME) for theme in ranked.themes)
    for scope in ranked.change.scope.split(", ") if ranked.change.scope else ():
        # `PLUGINS/UCX` is about `UCX`.
        last = scope.rpartition("/")[2].strip("` ")
        if last.lower() not in CATCH_ALL_SCOPES:
            yield (last if len(last) > 2 else scope), SCOPE


@lru_cache(maxsize=_REMEMBERED)
def _words_of(summary: str, opens_with_verb: bool) -> tuple[Term, ...]:
    return tuple(_words(summary, opens_with_verb))


@lru_cache(maxsize=_REMEMBERED)
def _places_of(paths: tuple[str, ...]) -> Mapping[str, float]:
    return dict(_places(paths))


def _words(summary: str, opens_with_verb: bool) -> Iterator[Term]:
    words = _WORD.findall(summary[:_MOST_CHARS])
    if opens_with_verb:
        words[:1] = ["."]
    usable = [word if word[0].isalpha() and not is_common(word.lower()) else "" for word in words]
    for place, word in enumerate(usable):
        if len(word) > 1 and not is_vague(word.lower()):
            is_name = not (word.isalpha() and word[1:].islower()) or (place > 0 and word.istitle())
            if is_name or len(word) > 2:
                yield word, NAME if is_name else WORD
    for first, second in pairwise(usable):
        if first and second and not (is_vague(first.lower()) and is_vague(second.lower())):
            yield f"{first} {second}", PHRASE


def _places(paths: Sequence[str]) -> Iterator[Term]:
    """The folders that hold most of a change's own files and, if those are few, the files."""
    split = [path.split("/") for path in paths[:_MOST_PATHS]]
    own = [parts for parts in split if not any("test" in part or part.startswith("doc") for part in parts)]
    folders = Counter(folder for parts in own for folder in dict.fromkeys(parts[:-1]))
    for folder, count in folders.items():
        if 2 * count >= len(own) and folder[0].isalpha() and folder.lower() not in PLAIN_FOLDERS:
            yield _COMPANION.sub("", folder), FOLDER
    for parts in own if len(own) <= _FEW_FILES else ():
        if (file := _SOURCE_FILE.fullmatch(parts[-1])) and file[1].lower() not in PLAIN_FOLDERS:
            yield file[1], FILE
