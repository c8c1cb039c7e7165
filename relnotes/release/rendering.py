"""Turning a release document into text, and a saved document back into a release."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

from relnotes.classify.categories import load_categories
from relnotes.classify.classifier import Classifier
from relnotes.errors import InputError
from relnotes.formats.json import load_json, to_json
from relnotes.formats.schema import json_schema, suggest, validate
from relnotes.formats.yaml import YamlDocument
from relnotes.limits import MAX_SAVED_BYTES
from relnotes.model.document import Category, Release
from relnotes.project.project import PathLike, Project
from relnotes.storage.defaults import builtin_rules, builtin_template, builtin_template_names
from relnotes.storage.files import read_text
from relnotes.storage.user_files import FOLDER, UserFiles, files_on_disk

if TYPE_CHECKING:
    from relnotes.render.templates import TemplateFinder

Format = Literal["markdown", "rst", "json", "html"]

_SUFFIX = ".md.j2"


def render_notes(
    release: Release,
    *,
    format: Format = "markdown",
    template: PathLike | None = None,
    repo: PathLike | None = None,
    config: PathLike | None = None,
    offline: bool = False,
) -> str:
    """The notes as text. A user's templates are used if `repo` or `config` says where they are."""
    folder = Path(repo or ".")
    files = None if repo is None and config is None else user_files(folder, config=config, offline=offline)
    return render(release, files, format=format, template=template, folder=folder)


def user_files(repo: Path, *, config: PathLike | None, offline: bool) -> UserFiles:
    """The user's files, for work that needs no repository: a saved document renders anywhere."""
    if config is not None and (repo / config).is_dir():
        return files_on_disk(repo / config, str(config))
    try:
        project = Project(repo, config=config, offline=offline)
    except InputError:
        if config is not None or not repo.is_dir():
            raise
        return files_on_disk(repo / FOLDER, FOLDER)
    return project.files


def render(
    release: Release,
    files: UserFiles | None,
    *,
    format: Format = "markdown",
    template: PathLike | None = None,
    folder: Path = Path(),
    links: bool = False,
    extra: Mapping[str, Any] | None = None,
) -> str:
    """`template` is a name among the user's and the built-in templates, or a file in `folder`."""
    if format == "json":
        return to_json(release)
    if format not in get_args(Format):
        raise InputError(f"there is no format '{format}'", hint=suggest(format, list(get_args(Format))))

    from relnotes.render.notes import render_markdown
    from relnotes.render.templates import run_template

    name, find = _find_template(files, template, folder)
    markdown = render_markdown(release, name, find, links=links or format != "markdown", extra=extra)
    if format == "markdown":
        return markdown
    if format == "rst":
        from relnotes.formats.to_rst import Manner, markdown_to_rst

        return markdown_to_rst(markdown, Manner(), rst_sources(release))

    from relnotes.render.html import markdown_to_html

    page = {"project": release.project, "version": release.version, "body": markdown_to_html(markdown)}
    return run_template("page.html.j2", find, page, {})


def rst_sources(release: Release) -> dict[str, str]:
    """Each note that was written in reStructuredText, by its Markdown."""
    notes = (*(note for change in release.changes for note in change.notes), *release.orphan_notes)
    return {note.text: note.rst for note in notes if note.rst}


def renderer(
    files: UserFiles | None, *, template: PathLike | None = None, folder: Path = Path(), links: bool = False
) -> Callable[..., str]:
    """Like `render` to Markdown, for many releases: call it with a release, and `extra=` if need be."""
    from relnotes.render.notes import render_markdown

    name, find = _find_template(files, template, folder)
    return partial(render_markdown, template=name, find=find, links=links)


def _find_template(
    files: UserFiles | None, template: PathLike | None, folder: Path
) -> tuple[str, "TemplateFinder"]:
    from relnotes.render.templates import BUILTIN, TemplateSource

    given = "default" if template is None else str(template)
    is_file = template is not None and (folder / given).is_file()
    name = f"file:{given}" if is_file else given.removesuffix(_SUFFIX) + _SUFFIX

    def find(wanted: str) -> TemplateSource | None:
        if is_file and wanted == name:
            return TemplateSource(given, read_text(folder / given).text)
        if files and (text := files.text(f"templates/{wanted}")) is not None:
            return TemplateSource(files.describe(f"templates/{wanted}"), text)
        text = builtin_template(wanted.removeprefix(BUILTIN))
        return None if text is None else TemplateSource(BUILTIN + wanted.removeprefix(BUILTIN), text)

    if find(name) is None:
        own = [
            path.removeprefix("templates/")
            for path in (files.names if files else ())
            if path.endswith(_SUFFIX)
        ]
        known = sorted(
            {known.removesuffix(_SUFFIX) for known in (*own, *builtin_template_names())} - {"changelog"}
        )
        raise InputError(f"'{given}' is neither a template's name nor a file", hint=suggest(given, known))
    return name, find


def load_release(path: PathLike) -> Release:
    """Read a document that `draft --format json` saved."""
    data = load_json(read_text(Path(path), limit=MAX_SAVED_BYTES).text, str(path))
    if isinstance(data, dict) and data.get("schema", 1) != 1:
        raise InputError(
            f"this relnotes reads schema 1, not {data['schema']!r}; upgrade relnotes", file=str(path)
        )
    if not isinstance(data, dict):
        raise InputError("expected the object that `relnotes draft --format json` prints", file=str(path))
    release = validate(Release, YamlDocument(str(path), data, {}))
    return release if release.categories else replace(release, categories=_builtin_sections())


def _builtin_sections() -> tuple[Category, ...]:
    return Classifier(load_categories(builtin_rules(), YamlDocument("", None, {}), None)).categories


def release_schema() -> dict[str, Any]:
    """The JSON Schema of the release document."""
    return json_schema(Release)
