"""The notes as Markdown."""

from collections.abc import Mapping
from typing import Any

from relnotes.formats.json import plain
from relnotes.model.document import Release
from relnotes.render.filters import Citations
from relnotes.render.outline import sections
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
    variables = {
        **document,
        "release": document,
        "sections": lambda shape="full": plain(sections(release, shape)),
        **(extra or {}),
    }
    text = run_template(template, find, variables, Citations(release, links=links).filters())
    return text.strip("\n") + "\n"
