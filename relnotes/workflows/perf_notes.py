"""The perf-changelog entries of a release."""

from relnotes.model.draft import Draft
from relnotes.workflows.project import Project


def add_performance(project: Project, drafted: Draft) -> Draft:
    return drafted
