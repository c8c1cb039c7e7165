"""Running git, so that neither a user's settings nor the network can change the answer."""

import logging
import os
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

from relnotes.errors import GitError
from relnotes.formats.text import decode_loosely
from relnotes.git.in_a_job import token_settings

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
_CHUNK_BYTES = 2**16
_OLDEST_GIT = "2.24"
_UNKNOWN_OPTION = ("usage: git", "unknown option", "unrecognized argument")


class Output:
    """What a running git prints. A thread collects it, so that git never waits for its reader."""

    def __init__(self, process: Any, args: Sequence[str]) -> None:
        self._process = process
        self._args = args
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._collector = Thread(target=self._collect, daemon=True)
        self._collector.start()

    def _collect(self) -> None:
        try:
            while chunk := os.read(self._process.stdout.fileno(), _CHUNK_BYTES):
                self._chunks.put(chunk)
        finally:
            self._chunks.put(b"")

    def lines(self) -> Iterator[list[bytes]]:
        """Whole lines, in batches as they come."""
        rest = b""
        while chunk := self._chunks.get():
            *lines, rest = (rest + chunk).split(b"\n")
            yield lines
        errors = self._process.stderr.read()
        if self._process.wait():
            raise failure(self._args, decode_loosely(errors))

    def so_far(self) -> bytes:
        """What has come, with no wait. It may end anywhere."""
        return b"".join(self._chunks.get() for _ in range(self._chunks.qsize()))

    def stop(self) -> None:
        self._process.kill()
        self._collector.join()


class Git:
    def __init__(
        self,
        folder: Path,
        *,
        offline: bool,
        settings: Sequence[str] = (),
        variables: Mapping[str, str] | None = None,
    ) -> None:
        try:
            from git.cmd import Git as Runner
        except ImportError:
            raise GitError("git was not found", hint="Install git, and put it on the PATH.") from None
        self._runner: Any = Runner(folder)
        self._command = [Runner.GIT_PYTHON_GIT_EXECUTABLE, "--no-pager"]
        for setting in (*_SETTINGS, *token_settings(os.environ), *settings):
            self._command += ["-c", setting]
        self._environment = _ENVIRONMENT | (_OFFLINE if offline else {}) | dict(variables or {})

    def attempt(self, *args: str, stdin: bytes = b"") -> tuple[int, bytes, str]:
        """The exit status, output and error text, for commands whose failure is an answer."""
        with self._process(args) as process:
            output, errors = process.communicate(stdin)
        return process.returncode, output, decode_loosely(errors).strip()

    def run(self, *args: str, stdin: bytes = b"") -> bytes:
        status, output, errors = self.attempt(*args, stdin=stdin)
        if status:
            raise failure(args, errors)
        return output

    def lines(self, *args: str, stdin: Sequence[str] = ()) -> list[str]:
        output = self.run(*args, stdin=as_input(stdin))
        return decode_loosely(output).split("\n")[:-1]

    @contextmanager
    def streaming(self, *args: str, stdin: bytes) -> Iterator[IO[bytes]]:
        """For an output that may be too large to hold. The block must read it to its end."""
        errors: list[bytes] = []
        with self._process(args) as process:
            # A thread tends the other two pipes, so that git never waits on those.
            output, process.stdout = process.stdout, None
            tender = Thread(target=lambda: errors.append(process.communicate(stdin)[1]), daemon=True)
            tender.start()
            try:
                yield output
                tender.join()
            finally:
                process.kill()
                tender.join()
                output.close()
        if process.returncode:
            raise failure(args, decode_loosely(b"".join(errors)))

    @contextmanager
    def running(self, *commands: Sequence[str], stdin: bytes = b"") -> Iterator[Output]:
        """A pipeline that works beside the caller until the block ends. The first command must read all of
        `stdin` before it prints."""
        with ExitStack() as stack:
            first = last = stack.enter_context(self._process(commands[0]))
            for args in commands[1:]:
                with last.stdout as pipe:
                    last = stack.enter_context(self._process(args, pipe))
            with suppress(BrokenPipeError), first.stdin:
                first.stdin.write(stdin)
            output = Output(last, commands[-1])
            stack.callback(output.stop)
            yield output

    @contextmanager
    def _process(self, args: Sequence[str], stdin: Any = subprocess.PIPE) -> Iterator[Any]:
        log.debug("git %s", " ".join(args)[:200])
        handle = self._runner.execute(
            [*self._command, *args], istream=stdin, as_process=True, env=self._environment
        )
        with handle.proc as process:
            try:
                yield process
            finally:
                process.kill()


def as_input(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")


def failure(args: Sequence[str], errors: str) -> GitError:
    lines = errors.strip().split("\n")
    cause = next((line for line in reversed(lines) if line.startswith("fatal:")), lines[-1])
    partial = "promisor" in errors or "lazy fetch" in errors
    hint = "This partial clone lacks the object, and cannot fetch it now." if partial else None
    if unknown := [line for line in lines if any(words in line for words in _UNKNOWN_OPTION)]:
        cause, hint = unknown[0], f"relnotes needs git {_OLDEST_GIT} or newer: see `git --version`."
    return GitError(f"git {args[0]} failed: {cause.removeprefix('fatal: ')}", hint=hint)
