"""What a branch does to pins, known issues and the perf changelog."""

from collections.abc import Collection
from dataclasses import replace

from relnotes.errors import InputError
from relnotes.features.known_issues.ledger import issues_fixed_by
from relnotes.features.known_issues.schema import Issue
from relnotes.features.perf.branch import branch_performance
from relnotes.features.perf.entries import BranchPerformance
from relnotes.features.pins.in_draft import moved_pins
from relnotes.outputs.preview.proposal import Proposal
from relnotes.outputs.preview.records import FixedIssue, Preview
from relnotes.project.project import Project


def branch_findings(
    project: Project, result: Preview, proposal: Proposal, closes: Collection[int]
) -> Preview:
    numbers = {result.number, *(entry.change.original for entry in result.entries)}
    fixed = {
        issue.id: FixedIssue(id=issue.id, title=issue.title, wholly=_is_whole_fix(issue, numbers))
        for number in sorted(numbers, key=lambda number: number or 0)
        for issue in issues_fixed_by(project, number, closes)
    }
    result = replace(result, known_issues=tuple(fixed.values()))
    if not proposal.head or not proposal.fork:
        return result
    return replace(
        result,
        pins=moved_pins(project, proposal.fork, proposal.head),
        performance=_performance(project, proposal.fork.sha, proposal.head.sha, result.number),
    )


def _is_whole_fix(issue: Issue, numbers: set[int | None]) -> bool:
    if issue.fixed_by:
        return numbers.issuperset(issue.fixed_by)
    return all(numbers.isdisjoint(fix.fixed_by) for fix in issue.partial_fixes)


def _performance(project: Project, base: str, head: str, number: int | None) -> BranchPerformance | None:
    try:
        return branch_performance(project, base, head, number)
    except InputError as error:
        project.warn("perf-unreadable", f"the branch's perf entries are unknown: {error}")
        return None
