"""The filters that templates use to cite changes and credit people."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from relnotes.forges.addresses import Site
from relnotes.forges.known import FORGES
from relnotes.formats.markdown import cell, code, escape
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.phrases import joined
from relnotes.formats.text import without_controls
from relnotes.model.document import Release
from relnotes.model.history import SHORT_SHA

_TRAILING_NUMBER = re.compile(r"\(#([1-9][0-9]{0,8})\)$")
_LOGIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")
# What interrupts a paragraph: a fence, a table's row, a tag, a quotation or a list's item.
_OPENS_BLOCK = lazy_pattern(r"\s*+(?:```|~~~|[|<>]|[-*+] |1[.)] )")


def item(markdown: str, ending: str = "") -> str:
    """Markdown of any length as the text of one list item, with `ending` after its first paragraph."""
    lines = markdown.strip().split("\n")
    if len(lines) == 1:
        return lines[0] + ending
    if _OPENS_BLOCK.match(lines[0]):
        lines += ["", ending.lstrip()] if ending else []
    else:
        ends = (at for at, line in enumerate(lines[1:]) if not line.strip() or _OPENS_BLOCK.match(line))
        lines[next(ends, -1)] += ending
    return "\n".join([lines[0], *(f"  {line}" if line.strip() else "" for line in lines[1:])])


class Citations:
    """With `links`, numbers and logins are written as links: GitHub makes none in a repository's files.

    Another forge's numbers are always links, as its notes may be posted anywhere.
    """

    def __init__(self, release: Release, *, links: bool) -> None:
        self._style = release.style.cite
        forge, url = FORGES[release.forge], release.repository_url
        self.sign = forge.sign
        self._has_logins = forge.name == "github"
        self._shares_numbers = forge.name in ("github", "gitea") and self._style == "both"
        self._site = Site(url, forge) if url and (links or forge.name != "github") else None

    def filters(self) -> dict[str, Callable[..., str]]:
        return {
            "md": lambda text: escape(" ".join(without_controls(str(text)).split())),
            "code": lambda text: code(str(text)),
            "cell": lambda text: cell(str(text)),
            "pr": self.pr,
            "commit": self.commit,
            "item": item,
            "cite": self.cite,
            "cite_all": self.cite_all,
            "person": self.person,
            "people": self.people,
        }

    def pr(self, number: int) -> str:
        name = f"{self.sign}{number}"
        return f"[{name}]({self._site.request(number)})" if self._site else name

    def commit(self, sha: str) -> str:
        return f"[{sha[:SHORT_SHA]}]({self._site.commit(sha)})" if self._site else sha[:SHORT_SHA]

    def cite(self, change: Mapping[str, Any]) -> str:
        """`#22`, `#22 via #41` for a backport, or the short sha of a direct commit."""
        return self._name(change) + ("†" if change.get("since_candidate") else "")

    def _name(self, change: Mapping[str, Any]) -> str:
        original, number = change["original"], change["number"]
        if original and number and self._style == "both":
            return f"{self.pr(original)} via {self.pr(number)}"
        # `Title (#24) (#84)`: the first may be an issue, or an original that this clone lacks.
        earlier = _TRAILING_NUMBER.search(change.get("title", "")) if self._shares_numbers else None
        if earlier and number and int(earlier[1]) != number and f"#{earlier[1]}" not in change["summary"]:
            return f"{self.pr(int(earlier[1]))}, {self.pr(number)}"
        if chosen := (number or original) if self._style == "backport" else (original or number):
            return self.pr(chosen)
        return self.commit(change["commits"][0]) if change["commits"] else escape(change["id"])

    def cite_all(self, bullet: Mapping[str, Any]) -> str:
        """A bullet's citations, less those that a person has already written into its text."""
        is_typed = bullet["wording"] == "person"
        written = re.findall(rf"(?<![\w/&]){self.sign}([0-9]++)", bullet["text"]) if is_typed else ()
        changes = [change for change in bullet["changes"] if change["id"] not in written]
        return ", ".join(dict.fromkeys([*map(self.cite, changes), *map(self.pr, bullet["numbers"])]))

    def person(self, author: Mapping[str, Any]) -> str:
        """A mention only for a known login. A bot's is written as its name, as `@name[bot]` is no mention."""
        login = author["login"]
        if not login or not self._has_logins or not _LOGIN.fullmatch(login):
            return escape(author["name"])
        return f"[@{login}]({self._site.user(login)})" if self._site else f"@{login}"

    def people(self, authors: Iterable[Mapping[str, Any]]) -> str:
        return joined(list(dict.fromkeys(map(self.person, authors))))
