"""Breaking changes, deprecations and security fixes that the notes leave out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from relnotes.changes.harvest import declared_bookkeeping
from relnotes.history.bookkeeping import is_support
from relnotes.model.draft import Draft
from relnotes.model.history import SHORT_SHA
from relnotes.outputs.verify.citations import Citation
from relnotes.outputs.verify.records import Finding
from relnotes.outputs.verify.statements import Statement
from relnotes.outputs.verify.wording import stems, tells_of
from relnotes.project.project import Project

_KINDS = {"breaking": "a breaking change", "security": "a security fix", "deprecation": "a deprecation"}
_ISSUE = re.compile(r"(?:#|/issues/|\bGH-)([0-9]{1,10})\b", re.IGNORECASE)
_ADVISORY = re.compile(r"\b(?:CVE|GHSA)-[\w-]++")


def omissions(
    project: Project, drafted: Draft, statements: Sequence[Statement], citations: Sequence[Citation]
) -> Iterator[Finding]:
    """A change is mentioned by its number, its commit, an issue or advisory that it names, or its words."""
    cited = {citation.number or (citation.sha or "")[:SHORT_SHA] for citation in citations}
    cited |= {name for statement in statements for name in _ADVISORY.findall(statement.text)}
    sign, declared = project.hosting.forge.sign, declared_bookkeeping(project)
    told = defaultdict(list)
    for words in {stems(statement.text) for statement in statements}:
        for word in words:
            told[word].append(words)
    for change, trace in zip(drafted.release.changes, drafted.traces, strict=True):
        kind = next((kind for flag, kind in _KINDS.items() if getattr(change, flag)), None)
        # A fix to a lock file or to the tests reaches no user of a library.
        if (
            not kind
            or change.status != "listed"
            or (trace.paths and all(is_support(path, declared) for path in trace.paths))
        ):
            continue
        message = f"{trace.title}\n{trace.body}"
        names = {*trace.numbers_ever, *trace.landing.closes, *(sha[:SHORT_SHA] for sha in change.commits)}
        names |= {*map(int, _ISSUE.findall(message)), *_ADVISORY.findall(message)}
        texts = (change.summary, change.title, *(note.text for note in change.notes))
        if names & cited or any(_is_told(text, told) for text in texts):
            continue
        number, commit = change.original or change.number, trace.landing.sha
        name = f"{sign}{number} ({commit[:SHORT_SHA]})" if number else commit[:SHORT_SHA]
        yield Finding(
            code="unmentioned",
            number=number,
            message=f"{name} is {kind} that the notes leave out: {change.title}",
            commit=commit,
            remedy="Add an entry, or rule otherwise in the release's curation file.",
        )


def _is_told(text: str, told: Mapping[str, list[frozenset[str]]]) -> bool:
    """`told` has the statements with each stem. One that has half of the text's has one of its rarer half."""
    by_rarity = sorted((told.get(word, []) for word in stems(text)), key=len)
    return any(tells_of(words, text) for some in by_rarity[: len(by_rarity) // 2 + 1] for words in some)
