"""Reading files, and the one way to write them: no kill, full disk or second writer loses anything."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from relnotes.errors import InputError
from relnotes.formats.text import SavedText, decode_file, within_limit
from relnotes.limits import MAX_FILE_BYTES, MAX_SAVED_BYTES
from relnotes.model.edits import Edit
from relnotes.storage.folders import real_path

SCRATCH = ".relnotes.tmp"
"""One name for a folder, so that the next writer there clears what a killed one left."""
_ATTEMPTS = 4


def read_bytes(path: Path, *, limit: int = MAX_FILE_BYTES) -> bytes | None:
    """A file's bytes, or None where there is no such file."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", file=str(path)) from None
    return within_limit(data, str(path), limit)


def read_text(path: Path, *, limit: int = MAX_FILE_BYTES) -> SavedText:
    """The text of a file that must exist."""
    data = read_bytes(path, limit=limit)
    if data is None:
        raise InputError("no such file", file=str(path))
    return decode_file(data, str(path), limit=limit)


def edit_file(
    path: Path,
    change: Callable[[bytes | None], bytes | None],
    *,
    dry_run: bool = False,
    limit: int = MAX_FILE_BYTES,
    removes: bool = False,
) -> Edit:
    """Replace a file by `change(its bytes)`. None from `change` writes nothing, or with `removes`, removes it.

    Where someone else writes the file meanwhile, `change` is called again, with what they wrote.
    """

    def read() -> bytes | None:
        return None if is_stream else read_bytes(path, limit=limit)

    def plan() -> Edit:
        old = read()
        new = change(old)
        return Edit(path, old, old if new is None and not removes else new)

    descriptor = _descriptor_of(path)
    is_stream = descriptor is not None or (os.path.exists(path) and not os.path.isfile(path))  # noqa: PTH110, PTH113
    edit = plan()
    if dry_run:
        return edit
    try:
        if not is_stream:
            return _carry_out(edit, plan, read)
        # A pipe, a device or the log that stdout leads to is written to, and never replaced.
        with path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as stream:
            stream.write(edit.new or b"")
        return edit
    except BrokenPipeError:
        raise
    except TimeoutError:
        raise InputError("another program is still writing in this folder", file=str(path)) from None
    except OSError as error:
        verb = "remove" if edit.new is None else "write"
        raise InputError(f"cannot {verb} the file: {error.strerror}", file=str(path)) from None


def write_file(path: Path, data: bytes, *, dry_run: bool = False) -> Edit:
    """Write a result to the file that a user named, whatever it held."""
    return edit_file(path, lambda _: data, dry_run=dry_run, limit=MAX_SAVED_BYTES)


def save_text(path: Path, text: str, *, dry_run: bool = False) -> Edit:
    return write_file(path, text.encode(errors="replace"), dry_run=dry_run)


def _carry_out(edit: Edit, plan: Callable[[], Edit], read: Callable[[], bytes | None]) -> Edit:
    from relnotes.storage.locks import locked
    from relnotes.storage.replacing import replace

    def is_as_read() -> bool:
        return read() == edit.old

    target = real_path(edit.path)
    scratch = target.with_name(SCRATCH)
    if not edit.changed and not scratch.exists():
        return edit
    target.parent.mkdir(parents=True, exist_ok=True)
    with locked(target.parent):
        with suppress(OSError):
            scratch.unlink()  # A killed run left it.
        # The lock keeps out other runs, but no text editor.
        for attempt in range(_ATTEMPTS):
            edit = plan() if attempt else edit
            if not edit.changed:
                return edit
            if edit.new is None and is_as_read():
                edit.path.unlink()
                return edit
            if edit.new is not None and replace(target, edit.new, scratch, is_as_read):
                return edit
    raise InputError(
        "the file keeps being changed by something else, so it was left as it is",
        file=str(edit.path),
        hint="Run this again when that is done.",
    )


def _descriptor_of(path: Path) -> int | None:
    """For a name such as /dev/stdout or /dev/fd/3."""
    named = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    for descriptor in (*named, 1, 2):
        with suppress(OSError, OverflowError):
            if (named or path.is_symlink()) and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None
