"""The known issues of a release."""

from relnotes.model.draft import Draft
from relnotes.workflows.project import Project


def add_known_issues(project: Project, drafted: Draft) -> Draft:
    return drafted
