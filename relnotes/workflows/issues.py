"""The known issues of a release. A repository with no ledger imports none of the rest."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from relnotes.model.draft import Draft
from relnotes.storage.user_files import UserFiles
from relnotes.workflows.project import Project

LEDGER = "known-issues"

_default_files: WeakKeyDictionary[Project, UserFiles | None] = WeakKeyDictionary()


def add_known_issues(project: Project, drafted: Draft) -> Draft:
    if not project.files.find_yaml(LEDGER) and not files_on_default_branch(project):
        return drafted

    from relnotes.workflows.issue_status import issues_in

    return replace(drafted, release=replace(drafted.release, known_issues=issues_in(project, drafted.range)))


def files_on_default_branch(project: Project) -> UserFiles | None:
    """The default branch's files, if they have a ledger."""
    if project not in _default_files:
        default = project.default_branch
        files = project.files_at(default.ref) if default else None
        has_ledger = files and any(f"{LEDGER}.{suffix}" in files.names for suffix in ("yaml", "yml"))
        _default_files[project] = files if has_ledger else None
    return _default_files[project]
