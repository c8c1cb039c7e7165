"""Perf-changelog entries, and what the `perf` commands report."""

from dataclasses import dataclass, field
from typing import Literal

from relnotes.features.perf.records import PerfNote
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.edits import Edit

FieldValue = str | int | bool | tuple[str, ...]

MEASURED = "Measured against the baseline: "
"""How a description's line of results starts."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PerfEntry:
    keys: tuple[str, ...] = ()
    """Config keys, or globs of them."""
    description: tuple[str, ...] = ()
    link: str = ""
    number: int | None = None
    """The pull request that the link names."""
    fields: dict[str, FieldValue] = field(default_factory=dict)
    """The optional fields, under their names in the file."""
    line: int | None = None
    """Where it starts; None for an entry that is in no file."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PerfEntries:
    entries: tuple[PerfEntry, ...]
    """Oldest first."""
    warnings: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class PerfAddition:
    entry: PerfEntry | None
    """None where there was nothing to record."""
    edit: Edit
    warnings: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class PerfFinding:
    code: str
    file: str
    line: int
    message: str
    remedy: str
    severity: Literal["error", "warning"] = "error"


@dataclass(frozen=True, slots=True, kw_only=True)
class PerfCheck:
    merge_base: str
    entries: tuple[PerfEntry, ...]
    """Those that the branch adds."""
    findings: tuple[PerfFinding, ...]
    """What remains after any repair."""
    edit: Edit | None = None
    """The repair, where one was asked for."""
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def passed(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)


@dataclass(frozen=True, slots=True, kw_only=True)
class BranchPerformance:
    """What a branch says about performance, and what it leaves unsaid."""

    notes: tuple[PerfNote, ...]
    uncovered: tuple[str, ...]
    """The keys of changed configs that no new entry covers."""
