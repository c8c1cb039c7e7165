"""The numbers that an author put at the start or the end of a note."""

import re
from collections.abc import Collection

from relnotes.features.author_notes.entries import Entry, numbers_in
from relnotes.formats.patterns import lazy_pattern

_CITATION = (
    r"(?:\[(?:PR |GH-)?[#!]?[0-9]++\](?:\([^()\s]++\))?|(?:PR ?)?(?:[#!]|GH-)[0-9]++"
    r"|[:{](?:pr|pull|issue|gh)[:}]`#?[0-9]++`"
    r"|`(?:PR ?)?#?[0-9]++ ?<[^<>]++>`__?|https?://\S+?/(?:pull|issues|merge_requests)/[0-9]++)"
)
# After the last sentence, bare or in brackets; or before the first, with a colon.
_CITED = lazy_pattern(
    rf"(?:(?<=\.)(?P<bare>(?:,?\s++{_CITATION})++)|(?<!\s)\s*+[(\[]{_CITATION}(?:[,;]?\s*+{_CITATION})*+[)\]])"
    r"(?P<stop>\.?)(?=\s*+$| *+\n(?:\n|\s*+(?:[-*+] |```)))"
    rf"|\A{_CITATION}(?:, {_CITATION})*+: "
)
# After an earlier sentence, as where thanks follow. That may be the number of what it mends.
_CITED_WITHIN = lazy_pattern(
    rf"(?P<bare>)(?<!\s)\s*+\({_CITATION}(?:[,;]?\s*+{_CITATION})*+\)(?P<stop>\.)(?=\s)"
)


def without_citation(text: str, numbers: Collection[int]) -> str:
    """The notes cite a change themselves, so its own numbers are taken from its note. Brackets go whole or stay."""
    cited = _CITED.search(text) or _CITED_WITHIN.search(text)
    if not cited:
        return text
    citations = _citations(cited)
    others = [written for written, number in citations.items() if number not in numbers]
    if others and (not cited["bare"] or len(others) == len(citations)):
        return text
    before = " ".join((text[: cited.start()], *others))
    return before + ("" if before.endswith(".") else cited["stop"] or "") + text[cited.end() :]


def with_cited_numbers(entry: Entry) -> Entry:
    cited = _CITED.search(entry.text)
    return entry._replace(numbers=tuple(_citations(cited).values())) if cited else entry


def _citations(cited: re.Match[str]) -> dict[str, int]:
    """Each as it is written, with its number."""
    return {each: numbers[-1] for each in re.findall(_CITATION, cited[0]) if (numbers := numbers_in(each))}
