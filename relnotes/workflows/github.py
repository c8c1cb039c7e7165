"""Adding what GitHub knows to what git has shown."""

from relnotes.model.history import Harvest
from relnotes.workflows.project import Project


def add_pull_requests(project: Project, harvest: Harvest) -> Harvest:
    """Git alone is the source for now."""
    return harvest
