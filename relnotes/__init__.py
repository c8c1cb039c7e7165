"""Release notes that know what really shipped.

The names exported here are the public API; every submodule is private. Each name is imported on
first use, so that a command pays only for the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from relnotes.errors import CheckError as CheckError
    from relnotes.errors import GitError as GitError
    from relnotes.errors import GitHubError as GitHubError
    from relnotes.errors import InputError as InputError
    from relnotes.errors import RelnotesError as RelnotesError
    from relnotes.model.comparison import Comparison as Comparison
    from relnotes.model.diagnostic import Diagnostic as Diagnostic
    from relnotes.model.document import Author as Author
    from relnotes.model.document import Change as Change
    from relnotes.model.document import NewContributor as NewContributor
    from relnotes.model.document import Release as Release
    from relnotes.model.edits import Edit as Edit
    from relnotes.model.highlights import Highlight as Highlight
    from relnotes.model.issues import KnownIssue as KnownIssue
    from relnotes.model.perf import PerfNote as PerfNote
    from relnotes.model.perf_entries import PerfAddition as PerfAddition
    from relnotes.model.perf_entries import PerfCheck as PerfCheck
    from relnotes.model.perf_entries import PerfEntries as PerfEntries
    from relnotes.model.pin_reports import PinCheck as PinCheck
    from relnotes.model.pin_reports import PinDiff as PinDiff
    from relnotes.model.pin_reports import PinHistory as PinHistory
    from relnotes.model.pin_reports import PinList as PinList
    from relnotes.model.pins import Pin as Pin
    from relnotes.model.preview import Preview as Preview
    from relnotes.model.publication import Publication as Publication
    from relnotes.workflows.backports import BackportReport as BackportReport
    from relnotes.workflows.backports import PullRequestReach as PullRequestReach
    from relnotes.workflows.backports import backports as backports
    from relnotes.workflows.backports import releases_with as releases_with
    from relnotes.workflows.changelog import ChangelogUpdate as ChangelogUpdate
    from relnotes.workflows.changelog import update_changelog as update_changelog
    from relnotes.workflows.compare import compare_benchmarks as compare_benchmarks
    from relnotes.workflows.compare import plot_comparison as plot_comparison
    from relnotes.workflows.compare import render_comparison as render_comparison
    from relnotes.workflows.curate import CurationUpdate as CurationUpdate
    from relnotes.workflows.curate import curate as curate
    from relnotes.workflows.draft import draft as draft
    from relnotes.workflows.explain import Explanation as Explanation
    from relnotes.workflows.explain import explain as explain
    from relnotes.workflows.init import Setup as Setup
    from relnotes.workflows.init import init as init
    from relnotes.workflows.issue_edits import LedgerEdit as LedgerEdit
    from relnotes.workflows.issue_edits import add_known_issue as add_known_issue
    from relnotes.workflows.issue_edits import fix_known_issue as fix_known_issue
    from relnotes.workflows.issue_edits import import_known_issues as import_known_issues
    from relnotes.workflows.issue_status import IssueHistory as IssueHistory
    from relnotes.workflows.issue_status import IssueReport as IssueReport
    from relnotes.workflows.issue_status import issue_history as issue_history
    from relnotes.workflows.issue_status import known_issues as known_issues
    from relnotes.workflows.notes import load_release as load_release
    from relnotes.workflows.notes import release_schema as release_schema
    from relnotes.workflows.notes import render_notes as render_notes
    from relnotes.workflows.perf_add import add_perf_entry as add_perf_entry
    from relnotes.workflows.perf_check import check_perf_changelog as check_perf_changelog
    from relnotes.workflows.perf_draft import draft_perf_entries as draft_perf_entries
    from relnotes.workflows.perf_log import perf_log as perf_log
    from relnotes.workflows.perf_merge import resolve_perf_conflict as resolve_perf_conflict
    from relnotes.workflows.perf_merge import set_up_perf_merge as set_up_perf_merge
    from relnotes.workflows.pin_reports import check_pins as check_pins
    from relnotes.workflows.pin_reports import diff_pins as diff_pins
    from relnotes.workflows.pin_reports import pin_history as pin_history
    from relnotes.workflows.pin_reports import show_pins as show_pins
    from relnotes.workflows.preview import preview as preview
    from relnotes.workflows.publish import publish as publish

_EXPORTS = {
    "errors": ["CheckError", "GitError", "GitHubError", "InputError", "RelnotesError"],
    "model.comparison": ["Comparison"],
    "model.diagnostic": ["Diagnostic"],
    "model.document": ["Author", "Change", "NewContributor", "Release"],
    "model.edits": ["Edit"],
    "model.highlights": ["Highlight"],
    "model.issues": ["KnownIssue"],
    "model.perf": ["PerfNote"],
    "model.perf_entries": ["PerfAddition", "PerfCheck", "PerfEntries"],
    "model.pins": ["Pin"],
    "model.pin_reports": ["PinCheck", "PinDiff", "PinHistory", "PinList"],
    "model.preview": ["Preview"],
    "model.publication": ["Publication"],
    "workflows.backports": ["BackportReport", "PullRequestReach", "backports", "releases_with"],
    "workflows.changelog": ["ChangelogUpdate", "update_changelog"],
    "workflows.compare": ["compare_benchmarks", "plot_comparison", "render_comparison"],
    "workflows.curate": ["CurationUpdate", "curate"],
    "workflows.draft": ["draft"],
    "workflows.explain": ["Explanation", "explain"],
    "workflows.init": ["Setup", "init"],
    "workflows.issue_edits": ["LedgerEdit", "add_known_issue", "fix_known_issue", "import_known_issues"],
    "workflows.issue_status": ["IssueHistory", "IssueReport", "issue_history", "known_issues"],
    "workflows.notes": ["load_release", "release_schema", "render_notes"],
    "workflows.perf_add": ["add_perf_entry"],
    "workflows.perf_check": ["check_perf_changelog"],
    "workflows.perf_draft": ["draft_perf_entries"],
    "workflows.perf_log": ["perf_log"],
    "workflows.perf_merge": ["resolve_perf_conflict", "set_up_perf_merge"],
    "workflows.pin_reports": ["check_pins", "diff_pins", "pin_history", "show_pins"],
    "workflows.preview": ["preview"],
    "workflows.publish": ["publish"],
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __dir__() -> list[str]:
        return __all__

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'relnotes' has no attribute {name!r}")
        return getattr(import_module(f"relnotes.{_MODULES[name]}"), name)
