"""Applying the rules of `categories.yaml` to a change."""

import re
from collections.abc import Sequence

from relnotes.classify.titles import Title, parse_title
from relnotes.config.base import PATTERN_FLAGS
from relnotes.config.categories import Categories, Rule
from relnotes.formats.globs import path_matcher
from relnotes.formats.markdown import escape
from relnotes.model.document import Author, Category, Change
from relnotes.model.history import Entry

_EVIDENCE = ("labels", "prefixes", "authors", "paths", "keywords", "body")


class Classifier:
    def __init__(self, rules: Categories, *, bilingual: str = "first") -> None:
        self._rules = rules
        self._types = {prefix for rule in rules.categories.values() for prefix in rule.prefixes}

    @property
    def categories(self) -> tuple[Category, ...]:
        """In the order of their sections."""
        rules = self._rules.categories
        names = dict.fromkeys((*self._rules.order, *rules))
        return tuple(Category(name=name, title=rules[name].title or name.title()) for name in names)

    def classify(self, entry: Entry, authors: Sequence[Author]) -> Change:
        title = parse_title(entry.restored_title or entry.title, self._types)
        category, reason = self._category(entry, title)
        flags = self._rules.flags
        breaking = title.breaking or self._matches(flags.breaking, entry, title)
        status = entry.status
        noise = [name for name, rule in self._rules.noise.items() if self._matches(rule, entry, title)]
        if status != "listed":
            reason = entry.reason
        elif (noise or entry.landing.only_merges) and not breaking:
            status, reason = (
                "noise",
                f"noise rule '{noise[0]}'" if noise else "a merge with no change of its own",
            )
        elif entry.reason:
            reason = f"{reason}; {entry.reason}"
        return Change(
            id=entry.id,
            number=entry.number,
            original=entry.original,
            commits=tuple(commit.sha for commit in entry.commits),
            title=entry.title,
            summary=entry.note or escape(title.text[:1].upper() + title.text[1:]),
            authors=tuple(authors),
            category=category,
            breaking=breaking,
            deprecation=self._matches(flags.deprecation, entry, title),
            security=self._matches(flags.security, entry, title),
            status=status,
            reason=reason,
            scope=title.scope,
            labels=entry.labels,
            match=entry.match,
            repeats=tuple(r.number for r in entry.repeats if r.number and r.number != entry.number),
        )

    def _category(self, entry: Entry, title: Title) -> tuple[str, str]:
        if entry.is_revert:
            return "revert", "it is a revert"
        for kind in _EVIDENCE:
            for name, rule in self._rules.categories.items():
                if reason := _evidence(kind, rule, entry, title):
                    return name, reason
        return "other", "no rule matched"

    def _matches(self, rule: Rule, entry: Entry, title: Title) -> bool:
        return any(_evidence(kind, rule, entry, title) for kind in _EVIDENCE)


def _evidence(kind: str, rule: Rule, entry: Entry, title: Title) -> str | None:
    values: tuple[str, ...] = getattr(rule, kind)
    if not values:
        return None
    if kind == "paths":
        return "changed paths" if entry.paths and all(map(path_matcher(values), entry.paths)) else None
    if kind in ("keywords", "body"):
        text = title.text if kind == "keywords" else entry.body
        found = next(filter(None, (re.search(pattern, text, PATTERN_FLAGS) for pattern in values)), None)
        return found and f"wording '{found[0]}'"
    noun, present = {
        "labels": ("label", entry.labels),
        "prefixes": ("title prefix", title.types),
        "authors": ("author", [author.login or author.name for author in entry.authors]),
    }[kind]
    return next((f"{noun} '{value}'" for value in present if value.lower() in values), None)
