"""What the `highlights` rules of `categories.yaml` say of a change."""

from dataclasses import dataclass

from relnotes.classify.rules import Verdict, matching, ready_rules
from relnotes.classify.signs import SignIndex
from relnotes.classify.titles import Title
from relnotes.config.categories import Categories
from relnotes.model.history import Entry


@dataclass(frozen=True, slots=True)
class Traits:
    forced: bool
    minor: bool
    themes: tuple[str, ...]


class TraitFinder:
    """Apart from `Classifier`, so that a small release does not pay for these rules."""

    def __init__(self, rules: Categories) -> None:
        self._index = index = SignIndex(rules.label_groups)
        self._forcing = ready_rules({"highlight": rules.flags.highlight}, index)
        self._skipping = ready_rules(rules.highlights.skip, index)
        self._themes = ready_rules(rules.highlights.themes, index)

    def traits(self, entry: Entry, title: Title, category: str) -> Traits:
        findings, verdict = self._index.scan(entry, title), Verdict(category, None, "")
        return Traits(
            forced=bool(matching(self._forcing, findings, verdict)),
            minor=bool(matching(self._skipping, findings, verdict)),
            themes=tuple(matching(self._themes, findings, verdict)),
        )
