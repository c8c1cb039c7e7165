"""The notes as Markdown."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from relnotes.formats.json import plain
from relnotes.model.document import Release
from relnotes.render.filters import Citations
from relnotes.render.headings import shape_of
from relnotes.render.outline import outline
from relnotes.render.templates import TemplateFinder, run_template


def render_markdown(
    release: Release,
    template: str,
    find: TemplateFinder,
    *,
    links: bool = False,
    extra: Mapping[str, Any] | None = None,
) -> str:
    document = plain(release)
    changes = dict(zip(map(id, release.changes), document["changes"], strict=True))

    @cache
    def arranged(shape: str | None = None) -> Any:
        return plain(outline(release, shape or shape_of(release)), changes)

    variables = {
        **document,
        "release": document,
        "outline": arranged,
        "sections": lambda *shape: arranged(*shape)["sections"],
        **(extra or {}),
    }
    text = run_template(template, find, variables, Citations(release, links=links).filters())
    return text.strip("\n") + "\n"
