"""Titles that say the same thing twice, in two scripts."""

from relnotes.formats.patterns import lazy_pattern

# Cyrillic, Hebrew, Arabic, the scripts of India and Thailand, and CJK. Greek letters are mostly symbols.
_OTHER_SCRIPTS = (("\u0400", "\u0e7f"), ("\u3040", "\u9fff"), ("\uac00", "\ud7af"))
_SEPARATOR = lazy_pattern(r" (?://?|\|) | ?[／｜] ?")
_FEWEST_LETTERS = 3


def split_languages(title: str) -> tuple[str, str]:
    """The two halves, or the whole title and nothing."""
    letters = [] if title.isascii() else [at for at, char in enumerate(title) if _is_other_script(char)]
    if not letters:
        return title, ""
    separators = list(_SEPARATOR.finditer(title))
    before = [(title[: cut.start()], title[cut.end() :]) for cut in separators if cut.end() <= letters[0]]
    after = [(title[: cut.start()], title[cut.end() :]) for cut in separators if cut.start() > letters[-1]]
    # A title may hold slashes of its own. The translation often starts with the same tag or name.
    echoes = [halves for halves in before if halves[0].split()[:1] == halves[1].split()[:1]]
    for first, second in (*echoes[:1], *before[-1:], *after[:1]):
        latin = second if letters[0] < len(first) else first
        shares_a_name = not set(first.split()).isdisjoint(second.split())
        if len(latin.split()) > 1 and (len(letters) >= _FEWEST_LETTERS or shares_a_name):
            return first, second
    return title, ""


def _is_other_script(char: str) -> bool:
    return any(first <= char <= last for first, last in _OTHER_SCRIPTS)
