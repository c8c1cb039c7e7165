"""The known issues of a release. A repository with no ledger imports none of the rest."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from relnotes.model.draft import Draft
from relnotes.workflows.project import Project

LEDGER = "known-issues"

_on_default_branch: WeakKeyDictionary[Project, bool] = WeakKeyDictionary()


def add_known_issues(project: Project, drafted: Draft) -> Draft:
    if not project.files.find_yaml(LEDGER) and not default_branch_has_ledger(project):
        return drafted

    from relnotes.workflows.issue_status import issues_in

    return drafted._replace(release=replace(drafted.release, known_issues=issues_in(project, drafted.range)))


def default_branch_has_ledger(project: Project) -> bool:
    if project not in _on_default_branch:
        default = project.default_branch
        names = project.files_at(default.ref).names if default else ()
        _on_default_branch[project] = any(f"{LEDGER}.{suffix}" in names for suffix in ("yaml", "yml"))
    return _on_default_branch[project]
