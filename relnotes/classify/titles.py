"""Taking a title apart into its prefixes, scopes, tickets and text."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Literal

from relnotes.classify.bilingual import split_languages
from relnotes.classify.categories import TitleSettings
from relnotes.formats.fields import PATTERN_FLAGS
from relnotes.formats.patterns import lazy_pattern

_EMOJI = "[\u2139\u231a-\u23ff\u25aa-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_LEADING_EMOJI = lazy_pattern(
    rf"(?P<tag>:[a-z][a-z0-9_+-]*+:(?!:)|{_EMOJI})(?:\u200d.|[\ufe0f\U0001f3fb-\U0001f3ff])*+ *+(?:[:-] )?"
)
_TRAILING_EMOJI = lazy_pattern(rf"(?: ?(?:{_EMOJI}|[\ufe0f\u200d])| :[a-z][a-z_]++:){{1,8}}+$")
# Not `[[nodiscard]]`, a link, or a range such as `[0, 1]`.
_BRACKET = lazy_pattern(
    r"[\[【［](?!-?[\d.]{1,3}+ ?[,:])(?P<tag>[^\[\]【】［］]{0,120}+)[\]】］](?!\(https?:)"
    r"(?:[(（](?P<scope>[^()（）]{1,60}+)[)）])?+(?P<bang>!)?+ *+(?:[:：]|[-–—] |/(?=\[))?+ *+"
)
_UNCLOSED = lazy_pattern(r"\[(?P<tag>\w++)(?P<scope>)(?P<bang>)[:)}]? (?![^\[]*\])")
# GitHub titles a pull request after its branch: `feature/add-export` gives "Feature/add export".
_BRANCH_FOLDER = lazy_pattern(r"(?:Topic|(?P<kind>Feature|Feat|Bugfix|Hotfix|Chore))/(?=[a-z]++ )")
_UNOPENED = re.compile(r"[\w#-]++\] ?\[")
_LEAD_IN = re.compile(
    r"(?P<tag>[\w.#@`][\w./+#@`&,-]{0,50}+(?: [\w./+&`-]{1,25}+){0,2}+) ?(?P<early>!)?+"
    r"(?:[(（\[](?P<scope>[^()（）\[\]]{0,80}+)[)）\]])?+(?P<bang>!)?+ ?(?::(?![:/])|：)(?P<gap> *+)"
)
_BARE_TAG = re.compile(
    r"\(?(?P<tag>[A-Z#][A-Z0-9-]++|[a-z]++-\d++)\)? (?:(?P<dash>[-–—|]) )?(?=(?P<next>[^ ]++))"
)
_KEY = lazy_pattern(r"(?:[A-Za-z][A-Za-z0-9]*+-|#)?[0-9]++")
_KEYS = re.compile(rf"(?:\(?{_KEY.pattern}\)?[ ,/|–—-]++)++")
_CLOSING = r"(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?):? "
_CLOSING_WORD = lazy_pattern(rf"\b{_CLOSING}(?=#[0-9])", re.IGNORECASE)
_TRAILING_TAG = lazy_pattern(
    rf" [\[(](?:{_CLOSING})?(?P<tag>[^\[\]()]{{1,120}}+)[\])]$",
    re.IGNORECASE,
)
_SIGN_OFF = lazy_pattern(r" (?:\| )?(?:Signed-off|Co-authored)-by: .*")
_TAG_LIST = re.compile(r" ?[,/&+|] ?")
_NOT_IN_KEY = re.compile(r"[ _\ufe0f-]")
_SHORTEST_SLIP = 3
_SHORTEST_NEAR_MISS = 6
_NEAR_ENOUGH = 0.85

_TagKind = Literal["prefix", "ticket", "ignored", "scope"]
_Tag = tuple[_TagKind, str, str]
"""Its kind, how it was written, and for a prefix which one it is."""


@dataclass(slots=True)
class Title:
    text: str
    translation: str = ""
    prefixes: list[tuple[str, str]] = field(default_factory=list)
    """Each as it was written, and as the rules know it."""
    scopes: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    """What a rule's `scopes` are compared with: the scopes, dropped tags, and the `ci` of `[fix][ci]`."""
    tickets: list[str] = field(default_factory=list)
    breaking: bool = False
    is_ambiguous: bool = False
    """Whether the meaning of a prefix had to be guessed."""


@lru_cache(maxsize=4096)
def tag_key(tag: str) -> str:
    """`Bug-Fix`, `bug fix` and `bugfix` are one tag."""
    return _NOT_IN_KEY.sub("", tag.lower())


def _meaning(meanings: Mapping[str, str], title: str) -> str | None:
    found = (prefix for prefix, pattern in meanings.items() if re.search(pattern, title, PATTERN_FLAGS))
    return next(map(tag_key, found), None)


class TitleParser:
    def __init__(
        self, settings: TitleSettings, prefixes: Iterable[str], is_verb: Callable[[str], bool]
    ) -> None:
        self._prefixes = frozenset((*prefixes, *map(tag_key, settings.ambiguous)))
        self._meanings = {tag_key(prefix): meanings for prefix, meanings in settings.ambiguous.items()}
        self._by_initial = {
            initial: list(keys) for initial, keys in groupby(sorted(self._prefixes), key=lambda key: key[:1])
        }
        self._tickets = [re.compile(pattern, PATTERN_FLAGS) for pattern in settings.tickets]
        self._ignored = [re.compile(pattern, PATTERN_FLAGS) for pattern in settings.ignored_tags]
        self._is_verb = is_verb
        self._read = lru_cache(maxsize=4096)(self._read_tags)

    def parse(self, written: str) -> Title:
        title = Title(written)
        rest = self._take_trailing(
            f"[{written}" if "]" in written and _UNOPENED.match(written) else written, title
        )
        trailing, title.tickets = title.tickets, []
        first, second = split_languages(rest)
        title.text = self._take_leading(first, title) or written
        title.tickets += trailing
        for place, (prefix, key) in enumerate(title.prefixes):
            if meant := key in self._meanings and _meaning(self._meanings[key], written):
                title.prefixes.insert(place, (prefix, meant))
                title.is_ambiguous = True
                break
        if second:
            title.translation = self._take_leading(second, Title(second))
        return title

    def _take_leading(self, text: str, title: Title) -> str:
        while text:
            if text[0] in "[【［":
                end = self._take_bracket(text, title)
            elif text[0] == ":" or not (text[0].isascii() or text[0].isalnum()):
                end = self._take_emoji(text, title)
            elif "/" in text and (folder := _BRANCH_FOLDER.match(text)):
                self._record(self._read(folder["kind"]) if folder["kind"] else (), None, title)
                end = folder.end()
            else:
                end = (
                    self._take_tickets(text, title)
                    or self._take_lead_in(text, title)
                    or self._take_bare_tag(text, title)
                )
            if not end:
                break
            text = text[end:]
        return text

    def _take_bracket(self, text: str, title: Title) -> int:
        match = _BRACKET.match(text) or self._unclosed(text)
        if not match:
            return 0
        inner = _LEAD_IN.fullmatch(f"{match['tag']}:") if "(" in match["tag"] else None
        tag, scope = (inner["tag"], inner["scope"]) if inner else (match["tag"], match["scope"])
        title.breaking |= bool(match["bang"]) or match["tag"].rstrip().endswith("!")
        self._record(self._read(tag.rstrip("! ")), scope, title)
        return match.end()

    def _unclosed(self, text: str) -> re.Match[str] | None:
        match = _UNCLOSED.match(text)
        return match if match and tag_key(match["tag"]) in self._prefixes else None

    def _take_tickets(self, text: str, title: Title) -> int:
        """Those before a prefix, as in `PROJ-12 fix(door): x` and `#12 [fix] x`."""
        match = _KEYS.match(text)
        if not match:
            return 0
        following = _LEAD_IN.match(text, match.end()) or _BRACKET.match(text, match.end())
        tags = [tag for key in _KEY.findall(match[0]) for tag in self._read(key)]
        if (
            not following
            or self._read(following["tag"])[0][0] != "prefix"
            or any(t[0] != "ticket" for t in tags)
        ):
            return 0
        self._record(tuple(tags), None, title)
        return match.end()

    def _take_lead_in(self, text: str, title: Title) -> int:
        match = _LEAD_IN.match(text) if ":" in text or "：" in text else None
        if not match:
            return 0
        tags = self._read(match["tag"])
        if tags[0][0] == "scope" and not self._is_area(match, title):
            return 0
        title.breaking |= bool(match["bang"] or match["early"])
        self._record(tags, match["scope"], title)
        return match.end()

    def _is_area(self, lead_in: re.Match[str], title: Title) -> bool:
        """`router: fix x` names an area. `Fix router: x`, `host:port` and `f(): x` do not."""
        first, *others = lead_in["tag"].lower().split()
        if lead_in["scope"] == "" or not (lead_in["gap"] or "：" in lead_in[0]):
            return False
        rest = lead_in.string[lead_in.end() :].lower().split(maxsplit=1)
        if not rest or (self._is_verb(first) and (others or title.prefixes) and not self._is_verb(rest[0])):
            return False
        return not others or (not self._is_verb(first) and self._is_verb(rest[0]))

    def _take_emoji(self, text: str, title: Title) -> int:
        match = _LEADING_EMOJI.match(text)
        if not match:
            return 0
        if (key := tag_key(match["tag"])) in self._prefixes:
            title.prefixes.append((match["tag"], key))
        return match.end()

    def _take_bare_tag(self, text: str, title: Title) -> int:
        """`PROJ-12 Add x` and `ENH Add x`, but not `CI fails` or `API docs`."""
        match = _BARE_TAG.match(text)
        if not match:
            return 0
        tags = self._read(match["tag"])
        opens_sentence = match["dash"] or self._is_verb(match["next"].lower())
        if tags[0][0] == "scope" or not (
            opens_sentence or (tags[0][0] == "ticket" and match["next"].istitle())
        ):
            return 0
        self._record(tags, None, title)
        return match.end()

    def _take_trailing(self, text: str, title: Title) -> str:
        if "-by: " in text:
            text = _SIGN_OFF.sub("", text)
        while text.endswith((")", "]")) and (match := _TRAILING_TAG.search(text)):
            tags = self._read(match["tag"])
            # In parentheses, `(none)` and `(2048)` belong to the sentence.
            kinds = ("ticket", "ignored") if text.endswith("]") else ("ticket",)
            if any(kind not in kinds or tag[:1].isdigit() for kind, tag, _ in tags):
                break
            title.tickets[:0] = [tag for kind, tag, _ in tags if kind == "ticket"]
            title.tags += [tag for kind, tag, _ in tags if kind == "ignored"]
            text = text[: match.start()]
        if text.endswith(":") or not text[-1:].isascii():
            text = _TRAILING_EMOJI.sub("", text)
        return text

    def _record(self, tags: tuple[_Tag, ...], scope: str | None, title: Title) -> None:
        for kind, tag, key in tags:
            if kind == "ticket":
                title.tickets.append(tag)
            elif kind == "scope":
                title.scopes.append(tag)
                title.tags.append(tag)
            elif kind == "prefix":
                title.tags += [tag] if title.prefixes else []
                title.prefixes.append((tag, key))
            else:
                title.tags.append(tag)
        for kind, tag, key in self._read(scope) if scope else ():
            if kind == "ticket":
                title.tickets.append(tag)
            elif kind == "prefix" and not title.prefixes:
                title.prefixes.append((tag, key))  # `router(fix):`, the other way round.
            else:
                title.scopes.append(tag)
                title.tags.append(tag)

    def _read_tags(self, written: str) -> tuple[_Tag, ...]:
        """One tag, or several as in `BUG, TST` and `PROJ-1, PROJ-2`."""
        whole = self._read_tag(written.strip())
        if whole[0] == "scope":
            # `[Fix #12]` closes an issue, which may as well have asked for a feature.
            listed = _CLOSING_WORD.sub("", whole[1]) if " " in whole[1] else whole[1]
            parts = tuple(self._read_tag(part) for part in _TAG_LIST.split(listed))
            kinds = {kind for kind, _, _ in parts}
            # In `plugins/test`, the last part is a folder.
            if "scope" not in kinds or ("prefix" in kinds and "," in written):
                return parts
        return (whole,)

    def _read_tag(self, tag: str) -> _Tag:
        key = tag_key(tag)
        if key in self._prefixes:
            return "prefix", tag, key
        if not key or any(pattern.fullmatch(tag) for pattern in self._ignored):
            return "ignored", tag, ""
        if any(pattern.fullmatch(tag) for pattern in self._tickets):
            return "ticket", tag, ""
        near = self._near_prefix(key)
        return ("prefix", tag, near) if near else ("scope", tag, "")

    def _near_prefix(self, key: str) -> str | None:
        """A plural, or a slip of the finger. Only a long word is safe to guess at by likeness."""
        if len(key) < _SHORTEST_SLIP or not key.isalpha():
            return None
        if key[:-1] in self._prefixes:
            # `optimizer` names a part of the code.
            return key[:-1] if key[-1] in ("s", key[-2]) else None
        alike = [prefix for prefix in self._by_initial.get(key[0], ()) if abs(len(prefix) - len(key)) < 3]
        slips = [prefix for prefix in alike if prefix[:-1] == key or sorted(prefix) == sorted(key)]
        if not slips and len(key) >= _SHORTEST_NEAR_MISS:
            from difflib import get_close_matches

            slips = get_close_matches(key, alike, n=1, cutoff=_NEAR_ENOUGH)
        return next(iter(slips), None)
