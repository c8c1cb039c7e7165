"""One release's editing: its harvest in the background, its edits one at a time, and taking them back."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from relnotes.editor import requests
from relnotes.editor.bullets import edit_bullets
from relnotes.editor.file_editor import FileEditor
from relnotes.editor.headlines import edit_headlines
from relnotes.editor.issues import edit_issue
from relnotes.editor.novelty import Novelty
from relnotes.editor.requests import ConflictError
from relnotes.editor.review import close_items
from relnotes.editor.rulings import edit_changes, edit_pin, edit_range, edit_summary
from relnotes.editor.sections import edit_section
from relnotes.editor.state import page_state
from relnotes.editor.view import View
from relnotes.editor.workspace import Contents, OutdatedError, Workspace
from relnotes.errors import InputError, RelnotesError
from relnotes.formats.text import decode_loosely
from relnotes.model.edits import Edit
from relnotes.storage.files import edit_file

log = logging.getLogger("relnotes")

_UNDO_STEPS = 500
_EXCERPT_CHARS = 200
_PATIENCE = 0.5
"""A harvest that takes no more seconds than this is waited for, and not reported."""


class BusyError(ConflictError):
    """The harvest is under way."""


def as_problem(error: RelnotesError) -> dict[str, Any]:
    return {"message": error.message, "file": error.file, "line": error.line, "hint": error.hint}


class _Progress(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.step: dict[str, Any] = {"title": "Reading the history"}

    def emit(self, record: logging.LogRecord) -> None:
        if progress := getattr(record, "progress", None):
            self.step = {"title": record.getMessage(), "done": progress[0], "total": progress[1]}


class Session:
    def __init__(self, harvest: Callable[[], Workspace], read_files: Callable[[], Contents]) -> None:
        """`read_files` gives the user's files, by the names that messages use."""
        self._harvest, self._read_files = harvest, read_files
        self._lock = threading.RLock()
        self._workspace: Workspace | None = None
        self._failure: tuple[object, RelnotesError] | None = None
        self._state: tuple[View, dict[str, Any]] | None = None
        self._steps: dict[int, Edit] = {}
        self._last_step = 0
        self.novelty = Novelty()
        self.offered: set[str] = set()
        """The texts that the model gave."""
        self._start()

    def _start(self) -> None:
        self._workspace = self._failure = None
        self._progress, self._harvest_id = _Progress(), secrets.token_hex(4)
        self._harvesting = threading.Thread(target=self._run_harvest, daemon=True)
        self._harvesting.start()

    def _run_harvest(self) -> None:
        files = None
        log.addHandler(self._progress)
        try:
            files = self._read_files()
            workspace = self._harvest()
            self.novelty.look_at(workspace)
            self._workspace = workspace
        except RelnotesError as error:
            self._failure = files, error
        except Exception as error:
            self._failure = (
                files,
                RelnotesError(f"the draft failed: {error!r}", hint="The terminal says more."),
            )
            raise
        finally:
            log.removeHandler(self._progress)

    def harvested(self) -> Workspace:
        """For reading facts, which need not wait for an edit."""
        if workspace := self._workspace:
            return workspace
        raise BusyError("the release is being read again", hint="Try once more when that is done.")

    @contextmanager
    def current(self) -> Iterator[tuple[Workspace, View]]:
        """The release as the files now have it, with other requests kept waiting."""
        with self._lock:
            yield self._current()

    def _current(self) -> tuple[Workspace, View]:
        if self._failure and self._failure[0] != self._read_files():
            self._start()
        self._harvesting.join(_PATIENCE)
        if self._failure:
            raise self._failure[1]
        workspace = self.harvested()
        try:
            return workspace, workspace.view()
        except OutdatedError:
            self._start()
            return self._current()

    def state(self, known: str | None = None, *, refresh: bool = False) -> dict[str, Any]:
        """Only the status, where the page already has the `known` revision."""
        with self._lock:
            if refresh and (self._failure or (self._workspace and self._workspace.has_new_commits)):
                self._start()
            try:
                _, view = self._current()
            except BusyError:
                return {"status": "loading", "progress": self._progress.step}
            except RelnotesError as error:
                return {"status": "broken", "problem": as_problem(error) | {"excerpt": self._excerpt(error)}}
            if not self._state or self._state[0] is not view:
                marks = {"revision": secrets.token_hex(8), "harvest": self._harvest_id}
                self._state = view, page_state(view) | marks | {"fresh": self.novelty.fresh}
            state = self._state[1]
            return (
                {"status": "ready"} if state["revision"] == known else {"status": "ready", "release": state}
            )

    def mark_seen(self) -> None:
        with self._lock:
            self.novelty.forget()
            self._state = None

    def edit(self, edit: requests.CurationEdit | requests.Issue | requests.Undo) -> int | None:
        """The step that undoes it, or None where it changed nothing."""
        with self._lock:
            if isinstance(edit, requests.Undo):
                done = self._undo(edit.step)
            elif isinstance(edit, requests.Issue):
                done = edit_issue(self._current()[1], edit)
            else:
                workspace, view = self._current()
                done = _swap(workspace.path_of(view.file), view.saved, self._edited(view, edit))
            if not done.changed:
                return None
            self._last_step += 1
            self._steps[self._last_step] = done
            self._steps.pop(self._last_step - _UNDO_STEPS, None)
            return self._last_step

    def _edited(self, view: View, edit: requests.CurationEdit) -> bytes | None:
        file = FileEditor(view)
        match edit:
            case requests.Summary():
                edit_summary(view, file, edit)
            case requests.Bullets(op="headlines"):
                edit_headlines(view, file, edit)
            case requests.Bullets():
                edit_bullets(view, file, edit, self.offered)
            case requests.Section():
                edit_section(view, file, edit)
            case requests.Rule():
                edit_changes(view, file, edit)
            case requests.Review():
                close_items(view, file, edit)
            case requests.Pin():
                edit_pin(view, file, edit)
            case requests.Range():
                edit_range(view, file, edit)
        file.drop_closed_comments()
        return file.result()

    def _undo(self, step: int) -> Edit:
        if step not in self._steps:
            raise InputError("that edit is too far back to undo")
        done = self._steps[step]
        return _swap(done.path, done.new, done.old)

    def _excerpt(self, error: RelnotesError) -> list[tuple[int, str]]:
        """The lines around the fault."""
        try:
            files = self._read_files()
        except RelnotesError:
            return []
        data = files.get(error.file or "") if error.line else None
        lines = list(enumerate(decode_loosely(data or b"").splitlines(), 1))
        return [
            (number, text[:_EXCERPT_CHARS]) for number, text in lines if abs(number - (error.line or 0)) <= 2
        ]


def _swap(path: Path, expected: bytes | None, new: bytes | None) -> Edit:
    def change(found: bytes | None) -> bytes | None:
        if found != expected:
            raise ConflictError(f"{path.name} was changed elsewhere meanwhile, so it was left as it is")
        return new

    return edit_file(path, change, removes=True)
