"""Writing a starting `.relnotes/`, and the workflows, fitted to a repository."""

import os
from pathlib import Path

from relnotes.errors import InputError
from relnotes.model.edits import Edit
from relnotes.outputs.init.files import (
    PLACEHOLDER_ACTION,
    config_text,
    require_action,
    requiring_a_note,
    workflow_text,
)
from relnotes.outputs.init.records import Setup, Survey
from relnotes.outputs.init.survey import survey_repository
from relnotes.project.project import PathLike, Project
from relnotes.storage.defaults import builtin_template
from relnotes.storage.files import edit_file
from relnotes.storage.folders import file_names, stays_within
from relnotes.storage.user_files import FOLDER

_WORKFLOW_FOLDER = ".github/workflows"
_WORKFLOWS = {"release-notes.yml": "release-notes.yml", "preview.yml": "release-note-preview.yml"}
"""Each template, and its name among a repository's other workflows."""


def init(
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    workflows: bool = False,
    action: str | None = None,
    dry_run: bool = False,
) -> Setup:
    """Write the starting files that the repository lacks. `action` is what the workflows use, and implies them."""
    if action is not None:
        require_action(action)
    existing = config if config is not None and Path(repo, config).is_dir() else None
    project = Project(repo, config=existing, offline=offline)
    root = project.repository.work_tree
    if root is None:
        raise InputError("a bare repository has no work tree to write in", hint="Run this in a clone.")
    if config is not None and existing is None and ":" in os.path.splitdrive(config)[1]:
        raise InputError(f"cannot write into '{config}'", hint="For init, --config takes a folder.")
    folder = root / FOLDER if config is None else project.folder / config

    survey = survey_repository(project, root, existing)
    texts = {
        folder / "config.yaml": config_text(survey),
        folder / "categories.yaml": _text("init/categories.yaml"),
    }
    if workflows or action:
        texts |= _workflows(root, survey, action)
    for path in texts:
        # A cloned repository chooses its own links.
        if (config is None or path.parent != folder) and not stays_within(path.parent, root):
            raise InputError("this link leads out of the work tree", file=str(path.parent))

    kept = {path: found for path in texts if (found := _existing(path))}
    edits = [_create(path, text, dry_run) for path, text in texts.items() if path not in kept]
    if any(PLACEHOLDER_ACTION in texts[edit.path] for edit in edits):
        project.warn(
            "action-placeholder",
            f"the workflows cannot run until {PLACEHOLDER_ACTION} in them names the action; --action writes it in",
        )
    return Setup(survey, tuple(edits), tuple(kept.values()), project.take_warnings())


def _workflows(root: Path, survey: Survey, action: str | None) -> dict[Path, str]:
    prefixes = [survey.tag_prefix] if survey.latest_tag else ["v", ""]
    for package in survey.packages:
        either = [] if survey.latest_tag else [f"{package.tag_prefix}v"]
        prefixes += [prefix for prefix in (package.tag_prefix, *either) if prefix not in prefixes]
    texts = {template: _text(f"workflows/{template}") for template in _WORKFLOWS}
    if survey.fragments:
        texts["preview.yml"] = requiring_a_note(texts["preview.yml"])
    return {
        root / _WORKFLOW_FOLDER / name: workflow_text(texts[template], action=action, tag_prefixes=prefixes)
        for template, name in _WORKFLOWS.items()
    }


def _text(template: str) -> str:
    text = builtin_template(template)
    assert text is not None
    return text


def _existing(path: Path) -> Path | None:
    """Under either spelling of its suffix."""
    spellings = (f"{path.stem}.yaml", f"{path.stem}.yml")
    return next((path.parent / name for name in file_names(path.parent) if name in spellings), None)


def _create(path: Path, text: str, dry_run: bool) -> Edit:
    return edit_file(
        path, lambda old: text.encode(errors="replace") if old is None else None, dry_run=dry_run
    )
