"""Finding keywords in a title by looking its words up, which is quicker than one pattern a keyword."""

import re
from functools import cache

# `test_io` is one word, so that a name in code is not read as prose.
_WORD = re.compile(r"\w++(?:'t\b|\+\++|#(?!\d))?")
_FIRST_UNSPACED, _LAST_UNSPACED = "\u3040", "\u9fff"
_LONGEST_PHRASE = 32


def words_of(text: str) -> list[str]:
    if not text.isascii():
        # Chinese and Japanese have no spaces to go by, so there each character is a word.
        spaced = (f" {char} " if _FIRST_UNSPACED <= char <= _LAST_UNSPACED else char for char in text)
        text = "".join(spaced).replace("’", "'")
    return _WORD.findall(text.lower())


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


class KeywordIndex:
    def __init__(self) -> None:
        self._leading: dict[str, list[tuple[list[str], int]]] = {}
        self._anywhere: dict[str, list[tuple[list[str], int]]] = {}

    def add(self, keyword: str, owner: int) -> None:
        first, *rest = words_of(keyword)
        table = self._leading if keyword.startswith("^") else self._anywhere
        for form in inflections(first):
            table.setdefault(form, []).append((rest, owner))

    def leads(self, word: str) -> bool:
        """Whether some keyword is this word at the start of a title, as verbs are."""
        return word in self._leading

    def find(self, text: str) -> list[tuple[int, int, str]]:
        """Each keyword's owner, place and text. Of two that start at one word, the longer is placed first."""
        words = words_of(text)
        starts = [(start, self._anywhere[word]) for start, word in enumerate(words) if word in self._anywhere]
        if words and words[0] in self._leading:
            starts.insert(0, (0, self._leading[words[0]]))
        found = []
        for start, keywords in starts:
            for rest, owner in keywords:
                if not rest:
                    found.append((owner, start * _LONGEST_PHRASE, words[start]))
                elif start + len(rest) < len(words) and words[start + 1] in inflections(rest[0]):
                    phrase = words[start : start + 1 + len(rest)]
                    if all(
                        word in inflections(wanted) for word, wanted in zip(phrase[1:], rest, strict=True)
                    ):
                        found.append((owner, start * _LONGEST_PHRASE - len(rest), " ".join(phrase)))
        return found
