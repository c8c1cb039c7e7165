"""Running git, so that neither a user's settings nor the network can change the answer."""

import logging
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from relnotes.errors import GitError
from relnotes.formats.text import decode_loosely

log = logging.getLogger(__name__)

# Callers use plumbing commands, which ignore most settings. These are the ones that still apply.
_SETTINGS = (
    "color.ui=false",
    "core.quotePath=false",
    "core.warnAmbiguousRefs=false",
    "diff.suppressBlankEmpty=false",
    "i18n.logOutputEncoding=UTF-8",
    "log.showSignature=false",
)
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_GLOB_PATHSPECS": "0",
    "GIT_NOGLOB_PATHSPECS": "0",
    "GIT_ICASE_PATHSPECS": "0",
    "GIT_DIFF_OPTS": "",
    "GIT_FLUSH": "0",
}
# Older gits lack the first; with no protocol allowed, their lazy fetch fails before it connects.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}


class Git:
    def __init__(self, folder: Path, *, offline: bool, settings: Sequence[str] = ()) -> None:
        try:
            from git.cmd import Git as Runner
        except ImportError:
            raise GitError("git was not found", hint="Install git, and put it on the PATH.") from None
        self._runner: Any = Runner(folder)
        self._command = [Runner.GIT_PYTHON_GIT_EXECUTABLE, "--no-pager"]
        for setting in (*_SETTINGS, *settings):
            self._command += ["-c", setting]
        self._environment = _ENVIRONMENT | (_OFFLINE if offline else {})

    def attempt(self, *args: str, stdin: bytes = b"") -> tuple[int, bytes, str]:
        """The exit status, output and error text, for commands whose failure is an answer."""
        with self._process(args) as process:
            output, errors = process.communicate(stdin)
        return process.returncode, output, decode_loosely(errors).strip()

    def run(self, *args: str, stdin: bytes = b"") -> bytes:
        status, output, errors = self.attempt(*args, stdin=stdin)
        if status:
            raise _failure(args, errors)
        return output

    def lines(self, *args: str, stdin: Sequence[str] = ()) -> list[str]:
        output = self.run(*args, stdin=as_input(stdin))
        return decode_loosely(output).split("\n")[:-1]

    def stream(self, *args: str) -> Iterator[bytes]:
        """The output's lines as they come. Closing the iterator early stops git."""
        with self._process(args) as process:
            output: IO[bytes] = process.stdout
            yield from output
            errors = process.stderr.read()
            if process.wait():
                raise _failure(args, decode_loosely(errors))

    @contextmanager
    def _process(self, args: Sequence[str]) -> Iterator[Any]:
        log.debug("git %s", " ".join(args)[:200])
        handle = self._runner.execute(
            [*self._command, *args], istream=subprocess.PIPE, as_process=True, env=self._environment
        )
        with handle.proc as process:
            try:
                yield process
            finally:
                process.kill()


def as_input(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")


def _failure(args: Sequence[str], errors: str) -> GitError:
    lines = errors.strip().split("\n")
    cause = next((line for line in reversed(lines) if line.startswith("fatal:")), lines[-1])
    partial = "promisor" in errors or "lazy fetch" in errors
    hint = "This partial clone lacks the object, and cannot fetch it now." if partial else None
    return GitError(f"git {args[0]} failed: {cause.removeprefix('fatal: ')}", hint=hint)
