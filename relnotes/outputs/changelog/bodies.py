"""Wording a release as the body of its section."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

from relnotes.formats.schema import suggest
from relnotes.model.document import Release
from relnotes.model.versions import parse_tag
from relnotes.outputs.changelog.entries import Group, group_entries
from relnotes.outputs.changelog.notes import Notes
from relnotes.outputs.changelog.references import with_links
from relnotes.outputs.changelog.settings import ChangelogSettings
from relnotes.project.project import Project
from relnotes.release.rendering import renderer, rst_sources
from relnotes.render.filters import Citations


class Bodies:
    def __init__(self, project: Project, types: Mapping[str, str]) -> None:
        """`types` are the headings that a fragment tool's settings give its types."""
        self._project, self._types = project, types
        self._has_own_template = "templates/changelog.md.j2" in project.files.names

    def groups(self, release: Release) -> list[Group]:
        return group_entries(release, self._settings, self._types)

    def notes(self, release: Release) -> Notes:
        groups, citations = self.groups(release), Citations(release, links=True)
        # The built-in template reads only the groups, and copying the changes for it is slow.
        shown = release if self._has_own_template else replace(release, changes=())
        summary = with_links(release.summary, citations)
        body = self._render(replace(shown, summary=summary), extra={"groups": groups})
        tag = parse_tag(release.version)
        written = {with_links(text, citations): source for text, source in rst_sources(release).items()}
        return Notes(
            tag, body, release.date, release.previous, release.repository_url, release.forge, written
        )

    @cached_property
    def _render(self) -> Callable[..., str]:
        return renderer(self._project.files, template="changelog", links=True)

    @cached_property
    def _settings(self) -> ChangelogSettings:
        settings = self._project.settings.changelog
        known = [category.name for category in self._project.classifier.categories]
        for key, names in (("omit", settings.omit), ("sections", settings.sections)):
            if unknown := [name for name in names if name not in known]:
                raise self._project.files.yaml("config").error(
                    ("changelog", key, unknown[0]),
                    f"changelog.{key}: there is no category '{unknown[0]}'",
                    suggest(unknown[0], known),
                )
        return settings
