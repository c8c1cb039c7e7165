"""Applying the rules of `categories.yaml` to a change."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, partial

from relnotes.classify.categories import OTHER, Categories
from relnotes.classify.release_commits import Lines, files_to_read, is_source, read_release_diff
from relnotes.classify.rules import UNPLACED, Layer, Match, RuleSet, Verdict
from relnotes.classify.signs import Findings, SignIndex
from relnotes.classify.summaries import advisory_title, summarize, work_summary
from relnotes.classify.titles import Title, TitleParser, tag_key
from relnotes.classify.traits import TraitFinder, Traits
from relnotes.forges.merges import ADVISORY_MERGE
from relnotes.model.document import Author, Category, Change
from relnotes.model.history import Trace

_REVERT = Verdict("revert", None, "it is a revert")
_WORK_IN_RELEASE = Verdict("fix", None, "it is titled as a release, but changes source code too")
_RELEASE_CUE = re.compile(r"\.[0-9]|release|version|publish")
_ADVISORY = Verdict("fix", None, "it is the merge of a security advisory")


class Classifier:
    def __init__(self, rules: Categories, *, bilingual: str = "first") -> None:
        self._rules = rules
        self._translated = bilingual == "both"
        self._lowercase = frozenset(rules.titles.lowercase)
        self._index = index = SignIndex(rules.label_groups)
        self._inherited, self._own = Layer(rules, index, own=False), Layer(rules, index, own=True)
        self._flags = RuleSet(vars(rules.flags), index, labels_decide=True)
        self._traits: dict[tuple[int, str], tuple[Trace, Traits]] = {}
        self._noise = RuleSet(rules.noise, index)
        self._unshipped = index.add(rules.unshipped)
        self.is_unshipped = partial(index.covers, self._unshipped)
        self._parser = TitleParser(rules.titles, index.prefixes, index.keywords.leads)

    @property
    def categories(self) -> tuple[Category, ...]:
        """In the order of their sections."""
        rules = self._rules.categories
        rest = [name for name in (*(self._rules.inherited("order") or ()), *rules) if name != OTHER]
        names = [name for name in dict.fromkeys((*self._rules.order, *rest, OTHER)) if name in rules]
        return tuple(Category(name=name, title=rules[name].title or _heading(name)) for name in names)

    def is_source(self, path: str) -> bool:
        """Whether it is code that users run."""
        return is_source(path, self.is_unshipped)

    def files_to_read(self, trace: Trace) -> list[str]:
        """Those whose changed lines `classify` should be given. None, unless the title speaks of a release."""
        if trace.status != "listed" or not _RELEASE_CUE.search(trace.title.lower()):
            return []
        findings = self._index.scan(trace, self.read_title(trace))
        asked = {rule.diff for rule in self._noise.reading_diffs if rule.match_unread(findings, UNPLACED)}
        return (
            files_to_read(trace.paths, self.is_unshipped, own_version="versions" not in asked)
            if asked
            else []
        )

    def classify(self, trace: Trace, authors: Sequence[Author], lines: Lines | None = None) -> Change:
        title = self.read_title(trace)
        findings = self._index.scan(trace, title)
        verdict = self._place(trace, findings)
        work: tuple[str, ...] = ()
        if lines is not None:
            findings.diff = read_release_diff(title.text, lines, self.is_unshipped)
            work = findings.diff.work if self._tells_only_of_a_release(findings) else ()
        if work and _WORK_IN_RELEASE.category in self._rules.categories:
            verdict = _WORK_IN_RELEASE
        flags = self._flags.matching(findings, verdict)
        if flags and self._index.evidence(self._unshipped, findings):
            guesses = ("keywords", "patterns", *["prefixes"] * title.is_ambiguous)
            flags = {
                name: match for name, match in flags.items() if name == "highlight" or match[0] not in guesses
            }
        if title.breaking:
            flags["breaking"] = ("prefixes", "'!' in its prefix")
        if trace.title == ADVISORY_MERGE:
            flags["security"] = (None, "a private fork was merged")
        status, reason = trace.status, trace.reason
        if status == "listed":
            if noise := self._why_noise(trace, findings, verdict, flags):
                status, reason = "noise", noise
            elif flags or reason:
                remarks = (f"{name}: {why}" for name, (_, why) in flags.items())
                reason = "; ".join(filter(None, (verdict.reason, *remarks, reason)))
            else:
                reason = verdict.reason
        return Change(
            id=trace.id,
            number=trace.number,
            original=trace.original,
            commits=tuple([commit.sha for commit in trace.commits]),
            title=trace.title,
            summary=trace.note
            or work_summary(work)
            or summarize(
                title, self._parser, self._lowercase, translated=self._translated, is_revert=trace.is_revert
            ),
            authors=tuple(authors),
            category=verdict.category,
            breaking="breaking" in flags,
            deprecation="deprecation" in flags,
            security="security" in flags,
            status=status,
            reason=reason,
            scope=_scope(tuple(title.scopes), verdict.category),
            tickets=tuple(dict.fromkeys(title.tickets)) if title.tickets else (),
            labels=trace.labels,
            guessed=verdict.guessed,
            match=trace.match,
            repeats=tuple([r.number for r in trace.repeats if r.number and r.number != trace.number]),
        )

    def traits(self, trace: Trace, category: str) -> Traits:
        """For a change in this category, which a person may have chosen."""
        key = id(trace), category
        if key not in self._traits:  # The editor asks again after every edit.
            self._traits[key] = trace, self._trait_finder.traits(trace, self.read_title(trace), category)
        return self._traits[key][1]

    def is_verb(self, word: str) -> bool:
        """Whether the rules know it as a word that opens a title."""
        return self._index.keywords.leads(word.lower())

    @cached_property
    def _trait_finder(self) -> TraitFinder:
        return TraitFinder(self._rules)

    def read_title(self, trace: Trace) -> Title:
        written = trace.restored_title or trace.title
        return self._parser.parse(advisory_title(trace.body) if written == ADVISORY_MERGE else written)

    def _place(self, trace: Trace, findings: Findings) -> Verdict:
        known = self._rules.categories
        if trace.is_revert and _REVERT.category in known:
            return _REVERT
        if trace.title == ADVISORY_MERGE and _ADVISORY.category in known:
            return self._own.apply(findings, _ADVISORY)
        return self._own.apply(findings, self._inherited.apply(findings, UNPLACED))

    def _tells_only_of_a_release(self, findings: Findings) -> bool:
        rules = (rule for rule in self._noise.reading_diffs if rule.diff == "versions")
        return any(rule.match_unread(findings, UNPLACED) for rule in rules)

    def _why_noise(
        self, trace: Trace, findings: Findings, verdict: Verdict, flags: Mapping[str, Match]
    ) -> str | None:
        if "breaking" in flags or "highlight" in flags:
            return None
        note = trace.note
        is_news = bool(flags or note)
        if note == "":
            return "its release note is NONE"
        if trace.landing.only_merges and not is_news:
            return "a merge with no change of its own"
        for name, (kind, why) in self._noise.matching(findings, verdict).items():
            # A label, a tag or a trailer is a person's decision, as is a rule of the user's. The rest are guesses.
            if (
                not is_news
                or kind in ("labels", "scopes", "body")
                or self._rules.inherited("noise", name) is None
            ):
                return f"noise rule '{name}': {why}"
        return None


@lru_cache(maxsize=4096)
def _scope(scopes: tuple[str, ...], category: str) -> str | None:
    """The `deps` of `chore(deps)` says no more than the section does."""
    telling = (scope for scope in scopes if tag_key(scope).removesuffix("dev") != category)
    return ", ".join(dict.fromkeys(telling)) or None


def _heading(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").title() if name.islower() else name
