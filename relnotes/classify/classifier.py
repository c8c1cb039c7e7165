"""Applying the rules of `categories.yaml` to a change."""

from collections.abc import Sequence
from functools import cached_property

from relnotes.classify.rules import UNPLACED, Layer, Verdict, matching, ready_rules
from relnotes.classify.signs import Findings, SignIndex
from relnotes.classify.summaries import ADVISORY_MERGE, advisory_title, summarize
from relnotes.classify.titles import Title, TitleParser, tag_key
from relnotes.classify.traits import TraitFinder, Traits
from relnotes.config.categories import OTHER, Categories
from relnotes.model.document import Author, Category, Change
from relnotes.model.history import Entry

_REVERT = Verdict("revert", None, "it is a revert")
_ADVISORY = Verdict("fix", None, "it is the merge of a security advisory")


class Classifier:
    def __init__(self, rules: Categories, *, bilingual: str = "first") -> None:
        self._rules = rules
        self._translated = bilingual == "both"
        self._lowercase = frozenset(rules.titles.lowercase)
        self._index = index = SignIndex(rules.label_groups)
        self._inherited, self._own = Layer(rules, index, own=False), Layer(rules, index, own=True)
        self._flags = ready_rules(dict(rules.flags), index)
        self._noise = ready_rules(rules.noise, index)
        self._parser = TitleParser(rules.titles, index.prefixes, index.keywords.leads)

    @property
    def categories(self) -> tuple[Category, ...]:
        """In the order of their sections."""
        rules = self._rules.categories
        rest = [name for name in (*(self._rules.inherited("order") or ()), *rules) if name != OTHER]
        names = [name for name in dict.fromkeys((*self._rules.order, *rest, OTHER)) if name in rules]
        return tuple(Category(name=name, title=rules[name].title or _heading(name)) for name in names)

    def classify(self, entry: Entry, authors: Sequence[Author]) -> Change:
        title = self.read_title(entry)
        findings = self._index.scan(entry, title)
        verdict = self._place(entry, findings)
        flags = {name: why for name, (_, why) in matching(self._flags, findings, verdict).items()}
        if title.breaking:
            flags["breaking"] = "'!' in its prefix"
        status, reason = entry.status, entry.reason
        is_security = "security" in flags or entry.title == ADVISORY_MERGE
        if status == "listed":
            is_kept = "breaking" in flags or "highlight" in flags
            is_news = is_security or "deprecation" in flags or bool(entry.note)
            if not is_kept and (noise := self._why_noise(entry, findings, verdict, is_news)):
                status, reason = "noise", noise
            else:
                remarks = (f"{name}: {why}" for name, why in flags.items())
                reason = "; ".join(filter(None, (verdict.reason, *remarks, entry.reason)))
        # The `deps` of `chore(deps)` says no more than the section does.
        scopes = [scope for scope in title.scopes if not _names(scope, verdict.category)]
        return Change(
            id=entry.id,
            number=entry.number,
            original=entry.original,
            commits=tuple([commit.sha for commit in entry.commits]),
            title=entry.title,
            summary=entry.note
            or summarize(title, self._parser, self._lowercase, translated=self._translated),
            authors=tuple(authors),
            category=verdict.category,
            breaking="breaking" in flags,
            deprecation="deprecation" in flags,
            security=is_security,
            status=status,
            reason=reason,
            scope=", ".join(dict.fromkeys(scopes)) or None,
            tickets=tuple(dict.fromkeys(title.tickets)),
            labels=entry.labels,
            match=entry.match,
            repeats=tuple([r.number for r in entry.repeats if r.number and r.number != entry.number]),
        )

    def traits(self, entry: Entry, category: str) -> Traits:
        """For a change in this category, which a person may have chosen."""
        return self._trait_finder.traits(entry, self.read_title(entry), category)

    @cached_property
    def _trait_finder(self) -> TraitFinder:
        return TraitFinder(self._rules)

    def read_title(self, entry: Entry) -> Title:
        written = entry.restored_title or entry.title
        return self._parser.parse(advisory_title(entry.body) if written == ADVISORY_MERGE else written)

    def _place(self, entry: Entry, findings: Findings) -> Verdict:
        known = self._rules.categories
        if entry.is_revert and _REVERT.category in known:
            return _REVERT
        if entry.title == ADVISORY_MERGE and _ADVISORY.category in known:
            return self._own.apply(findings, _ADVISORY)
        return self._own.apply(findings, self._inherited.apply(findings, UNPLACED))

    def _why_noise(self, entry: Entry, findings: Findings, verdict: Verdict, is_news: bool) -> str | None:
        if entry.note == "":
            return "its release note is NONE"
        if entry.landing.only_merges and not is_news:
            return "a merge with no change of its own"
        for name, (kind, why) in matching(self._noise, findings, verdict).items():
            # A label is a person's decision, and so is a rule of the user's. The rest are guesses.
            if not is_news or kind == "labels" or self._rules.inherited("noise", name) is None:
                return f"noise rule '{name}': {why}"
        return None


def _names(scope: str, category: str) -> bool:
    return tag_key(scope).removesuffix("dev") == category


def _heading(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").title() if name.islower() else name
