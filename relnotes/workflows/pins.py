"""The pins of a release."""

from relnotes.model.draft import Draft
from relnotes.workflows.project import Project


def add_pins(project: Project, drafted: Draft) -> Draft:
    return drafted
