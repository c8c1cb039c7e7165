"""The rules of `categories.yaml`, made ready to run."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from relnotes.classify.signs import KINDS, Evidence, Findings, SignIndex
from relnotes.config.categories import OTHER, Categories, Rule, SignKind, Signs


class Verdict(NamedTuple):
    category: str
    kind: SignKind | None
    reason: str


UNPLACED = Verdict(OTHER, None, "no rule matched")


class ReadyRule:
    def __init__(self, name: str, rule: Rule, index: SignIndex) -> None:
        self.name = name
        self._index = index
        self._among = frozenset(rule.among)
        self._decided_by = frozenset(rule.decided_by)
        self._signs = index.add(rule) if any(getattr(rule, kind) for kind in KINDS) else None
        self._only_if = index.add(rule.only_if) if rule.only_if else None
        self._unless = index.add(rule.unless) if rule.unless else None
        self._min_files = rule.min_files
        self._is_empty = not any(value for key, value in rule if key != "category")
        self.needs = None if self._signs is None or index.has_patterns(self._signs) else self._signs
        """The signs that a look-up must have found for the rule to be worth trying."""

    def match(self, findings: Findings, verdict: Verdict) -> tuple[SignKind | None, str] | None:
        """The kind of sign that matched, and the words for it."""
        if self._is_empty or (self._among and verdict.category not in self._among):
            return None
        if self._decided_by and verdict.kind and verdict.kind not in self._decided_by:
            return None
        if self._min_files and len(findings.entry.paths) < self._min_files:
            return None
        find = self._index.evidence
        if self._only_if is not None and not find(self._only_if, findings):
            return None
        evidence = None if self._signs is None else find(self._signs, findings)
        if self._signs is not None and not evidence:
            return None
        if self._unless is not None and find(self._unless, findings):
            return None
        return (evidence.kind, str(evidence)) if evidence else (verdict.kind, verdict.reason)


def ready_rules(rules: Mapping[str, Rule | None], index: SignIndex) -> list[ReadyRule]:
    return [ReadyRule(name, rule, index) for name, rule in rules.items() if rule]


def matching(
    rules: Iterable[ReadyRule], findings: Findings, verdict: Verdict
) -> dict[str, tuple[SignKind | None, str]]:
    return {
        rule.name: match
        for rule in rules
        if (rule.needs is None or rule.needs in findings.looked_up)
        and (match := rule.match(findings, verdict))
    }


class Layer:
    """Categories, then rules. The user's layer runs after the inherited one, and so has the last word."""

    def __init__(self, rules: Categories, index: SignIndex, *, own: bool) -> None:
        self._index = index
        self._categories: dict[int, str] = {}
        for name in rules.categories:
            if signs := _signs_of(rules, name, own):
                self._categories[index.add(signs)] = name
        self._with_patterns = list(filter(index.has_patterns, self._categories))
        self._rules = [
            (ReadyRule(name, rule, index), rule.category)
            for name, rule in rules.rules.items()
            if rule.category in rules.categories and (rules.inherited("rules", name) is None) == own
        ]

    def apply(self, findings: Findings, verdict: Verdict) -> Verdict:
        if evidence := self._strongest(findings):
            verdict = Verdict(self._categories[evidence.owner], evidence.kind, str(evidence))
        for rule, category in self._rules:
            if category == verdict.category or (
                rule.needs is not None and rule.needs not in findings.looked_up
            ):
                continue
            if match := rule.match(findings, verdict):
                verdict = Verdict(category, match[0], f"rule '{rule.name}': {match[1]}")
        return verdict

    def _strongest(self, findings: Findings) -> Evidence | None:
        found = [evidence for owner, evidence in findings.looked_up.items() if owner in self._categories]
        if not found:
            found = list(
                filter(None, (self._index.evidence(owner, findings) for owner in self._with_patterns))
            )
        return min(found, default=None)


def _signs_of(rules: Categories, category: str, own: bool) -> Signs | None:
    """Those signs of a category that the user added, or those that were there before."""
    chosen = {}
    for kind in KINDS:
        values = getattr(rules.categories[category], kind)
        inherited = set(rules.inherited("categories", category, kind) or ())
        is_users = not inherited.issuperset(values)
        if kind == "paths":
            # Every file must match, so the list means something only as a whole.
            chosen[kind] = values if is_users == own else ()
        else:
            chosen[kind] = tuple(value for value in values if (value not in inherited) == own)
    return Signs.model_construct(**chosen) if any(chosen.values()) else None
