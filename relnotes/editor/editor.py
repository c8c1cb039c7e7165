"""The editor's use cases, for whichever release a page has open."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from relnotes.changes.ranges import find_version, resolve_ref
from relnotes.editor.changes import change_detail
from relnotes.editor.finish import changed_files, next_commands
from relnotes.editor.session import Session
from relnotes.editor.workspace import Contents, Workspace, snapshot
from relnotes.errors import InputError
from relnotes.features.curation.prose import bullet_question
from relnotes.features.curation.replies import RefusalError
from relnotes.project.project import Project

if TYPE_CHECKING:
    from relnotes.features.curation.language_model import LanguageModel

UNRELEASED = "unreleased"
_OPEN_RELEASES = 4
_OFFERED_TAGS = 300


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What the command line chose."""

    version: str | None = None
    from_ref: str | None = None
    to_ref: str | None = None
    template: str | None = None
    api: bool = True
    model: "LanguageModel | None" = None
    flags: Sequence[str] = ()
    """Those that `changelog` and `publish` need too."""


class Editor:
    def __init__(self, open_project: Callable[[], Project], choices: Choices) -> None:
        self._open_project, self._choices = open_project, choices
        self._lock = threading.Lock()
        self._sessions: dict[str, Session] = {}
        project = open_project()
        self._files = project.files
        self._at_start: Contents = {}
        self._first = choices.version or UNRELEASED
        try:
            self._at_start = snapshot(self._files)[1]
            self._first = _canonical(project, self._first)
            for ref in filter(None, (choices.from_ref, choices.to_ref)):
                resolve_ref(project, ref)
        except InputError as error:
            # The page shows a broken file, and waits for it to be mended.
            if not error.file:
                raise
        self.session(None)

    @property
    def has_model(self) -> bool:
        return self._choices.model is not None

    def session(self, version: str | None) -> Session:
        """Each page names its own version, so that a second tab never edits another release's file."""
        name = version or self._first
        with self._lock:
            session = self._sessions.pop(name, None) or Session(
                partial(self._harvest, name), self._read_files
            )
            self._sessions[name] = session
            for oldest in list(self._sessions)[:-_OPEN_RELEASES]:
                del self._sessions[oldest]
            return session

    def _harvest(self, name: str) -> Workspace:
        choices, fixed = self._choices, self._fixed(name)
        return Workspace(
            self._open_project,
            None if name.lower() == UNRELEASED else name,
            from_ref=fixed.get("from"),
            to_ref=fixed.get("to"),
            template=choices.template,
            api=choices.api,
        )

    def _fixed(self, version: str | None) -> dict[str, str | None]:
        """The ends of the range that the command line gave. They hold for its own version only."""
        is_first = (version or self._first) == self._first
        return {"from": self._choices.from_ref, "to": self._choices.to_ref} if is_first else {}

    def _read_files(self) -> Contents:
        return {self._files.describe(name): data for name, data in snapshot(self._files)[1].items()}

    def refs(self, version: str | None) -> dict[str, Any]:
        """What a version or a baseline can be chosen from, and the ends that the command line fixed."""
        project = self._open_project()
        return {
            "tags": [tag.name for tag in reversed(project.tags()[-_OFFERED_TAGS:])],
            "branches": sorted({branch.name for branch in project.repository.branches})[:_OFFERED_TAGS],
            "fixed": self._fixed(version),
        }

    def detail(self, version: str | None, at: int) -> dict[str, Any]:
        workspace = self.session(version).harvested()
        changes, remote = workspace.facts.release.changes, workspace.project.remote
        if not 0 <= at < len(changes):
            raise InputError("the release has no such change")
        number, commits = changes[at].original or changes[at].number, changes[at].commits
        url = remote and (
            remote.site.request(number) if number else commits and remote.site.commit(commits[0])
        )
        return change_detail(workspace.facts, at, url or None)

    def wording(self, version: str | None, ids: Sequence[str]) -> str:
        """The model's wording of one bullet. Nothing is saved."""
        session, model = self.session(version), self._choices.model
        if model is None:
            raise InputError("no model was given", hint="Start the editor with --llm.")
        with session.current() as (_, view):
            wanted = set(map(id, view.citable(ids)))
            pairs = zip(view.release.changes, view.drafted.traces, strict=True)
            sources = [pair for pair in pairs if id(pair[0]) in wanted]
        if not sources:
            raise InputError("the model words a bullet from its changes, and this one cites none")
        try:
            text = bullet_question(sources).put_to(model)
        except RefusalError as refusal:
            raise InputError(f"the model's wording was refused, as {refusal}") from None
        session.offered.add(text)
        return text

    def finish(self, version: str | None) -> dict[str, Any]:
        options = {**self._fixed(version), "template": self._choices.template}
        with self.session(version).current() as (workspace, view):
            project, old = workspace.project, self._at_start
            # In a work tree, the diff is what a pull request would show.
            is_tracked = project.files.within is not None and project.repository.find("HEAD") is not None
            if is_tracked:
                committed = self._open_project().files_at("HEAD")
                old = {name: committed.read(name) for name in committed.names}
            return {
                "diffs": changed_files(view, old),
                "since": "the last commit" if is_tracked else "the editor started",
                "markdown": view.notes,
                "draft": workspace.render(view.drafted, published=False),
                "commands": next_commands(view, self._choices.flags, options),
            }


def _canonical(project: Project, version: str) -> str:
    return UNRELEASED if version.lower() == UNRELEASED else find_version(project, version)[0].name
