"""Finding the first release that reaches a pull request's commit."""

from relnotes.history.landings import read_landing
from relnotes.model.history import SHORT_SHA
from relnotes.project.project import Project


def release_holding(project: Project, name: str) -> str | None:
    """The lowest final release, else pre-release, whose history has the commit that landed `name`."""
    points = project.repository.tag_points(tag.name for tag in project.tags())
    shas = list(project.log.lookup([name])) if len(name) >= SHORT_SHA else []
    if not shas and name.isdigit() and points:
        mentions = project.log.mentioning([int(name)], [point.sha for point in points.values()])
        shas = [sha for sha, c in mentions.items() if read_landing(c, project.spellings).number == int(name)]
    holding = project.repository.tags_holding(shas, points) if shas else set()
    tags = [tag for tag in project.tags() if tag.name in holding]
    return min(tags, key=lambda tag: tag.is_prerelease).name if tags else None
