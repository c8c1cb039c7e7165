"""Finding keywords in a title by looking its words up, which is quicker than one pattern a keyword."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Generic, TypeVar

T = TypeVar("T")

# `test_io` is one word, so that a name in code is not read as prose. Chinese has no spaces to go by.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]++(?:'t\b|\+\++|#(?!\d))?")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


@cache
def inflections(word: str) -> frozenset[str]:
    """The word with its regular endings. Forms that English lacks do no harm."""
    if len(word) < 3 or not word.isalpha():
        return frozenset({word})
    stem = word.removesuffix("e")
    forms = {word, f"{word}s", f"{stem}ed", f"{stem}ing", f"{word}{word[-1]}ed", f"{word}{word[-1]}ing"}
    if word[-1] in "sxh":
        forms.add(f"{word}es")
    elif word[-1] == "y":
        forms |= {f"{word[:-1]}ies", f"{word[:-1]}ied"}
    return frozenset(forms)


class KeywordIndex(Generic[T]):
    def __init__(self) -> None:
        self._leading: dict[str, list[tuple[list[str], T]]] = {}
        self._anywhere: dict[str, list[tuple[list[str], T]]] = {}

    def add(self, keyword: str, owner: T) -> None:
        first, *rest = words_of(keyword)
        table = self._leading if keyword.startswith("^") else self._anywhere
        for form in inflections(first):
            table.setdefault(form, []).append((rest, owner))

    def leads(self, word: str) -> bool:
        """Whether some keyword is this word at the start of a title, as verbs are."""
        return word in self._leading

    def find(self, words: list[str]) -> Iterator[tuple[T, int, int]]:
        """Each keyword's owner, with where it starts and ends among the words."""
        for start, word in enumerate(words):
            candidates = self._anywhere.get(word, ())
            if start == 0:
                candidates = [*self._leading.get(word, ()), *candidates]
            for rest, owner in candidates:
                end = start + 1 + len(rest)
                if not rest or (
                    end <= len(words)
                    and words[start + 1] in inflections(rest[0])
                    and all(words[end - back] in inflections(rest[-back]) for back in range(1, len(rest)))
                ):
                    yield owner, start, end
