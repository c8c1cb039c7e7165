"""The drafted highlights of a release."""

from relnotes.model.draft import Draft
from relnotes.model.highlights import Highlight
from relnotes.workflows.project import Project


def draft_highlights(project: Project, drafted: Draft) -> tuple[Highlight, ...]:
    return ()
