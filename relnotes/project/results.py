"""The costly steps of a draft, each kept under all that determines its result."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType
from typing import TYPE_CHECKING, TypeVar

from relnotes.model.history import Trace
from relnotes.storage.cache import Cache, cache_root

if TYPE_CHECKING:
    from relnotes.project.project import Project

T = TypeVar("T")

LARGE = 200
"""For fewer changes than this, a step costs little more than looking it up."""


class Results:
    def __init__(self, project: "Project", code: tuple[str, ...] = ("",)) -> None:
        """`code` names the parts of this package that the steps run, as reading all of it takes a while."""
        self._project, self._code = project, code
        self._cache = Cache(cache_root(project.environment) / "results")
        self._named: tuple[object, str] = None, ""

    def of(
        self, step: str, inputs: Callable[[], object], work: Callable[[], T], *, size: int | None = None
    ) -> T:
        """What `work` gives, with its warnings. It may read nothing but `inputs`, and git objects by id."""
        if (size is not None and size < LARGE) or self._scope is None:
            return work()
        project = self._project
        key = f"{step} {self._scope} {_digest(inputs())}"
        if (saved := self._cache.load(key)) is not None:
            result: T = saved[0]
            project.warn_all(saved[1])
            return result
        with project.noting_warnings() as warnings:
            result = work()
        # What the clone lacks today, it may fetch tomorrow.
        repository = project.repository
        is_short = repository.objects.missed or project.log.contents.missed
        if not (is_short or (warnings and repository.is_partial)):
            self._cache.save(key, (result, warnings))
        return result

    def name_of(self, traces: Sequence[Trace]) -> str:
        """Stands for them among a step's inputs. They are megabytes, and several steps take the same."""
        if self._named[0] != tuple(traces):
            self._named = tuple(traces), _digest(traces)
        return self._named[1]

    @cached_property
    def _scope(self) -> str | None:
        """What else a result depends on. None where an id does not tell what an object holds."""
        repository = self._project.repository
        if repository.git.lines("replace", "--list"):
            return None
        return f"{_edition(self._code)} {repository.git_dir if repository.is_partial else ''}"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=_plain, check_circular=False).encode()).hexdigest()


def _plain(value: object) -> object:
    """What JSON lacks, the same in every run."""
    if isinstance(value, Set):
        return sorted(value)
    if isinstance(value, Mapping):
        return list(value.items())
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    return (value.__module__, value.__qualname__) if isinstance(value, FunctionType) else repr(value)


@cache
def _edition(code: tuple[str, ...]) -> str:
    """Differs with this code, with Python, and with the version of anything that is installed beside griffe."""
    digest = hashlib.sha256(sys.version.encode())
    for name in code:
        part = Path(__file__).parents[1] / name
        walked = (Path(at, file) for at, _, files in os.walk(part) for file in files if file.endswith(".py"))
        for path in [part] if name.endswith(".py") else sorted(walked):
            digest.update(path.read_bytes())
    if (spec := find_spec("griffe")) and spec.origin:
        installed = sorted(path.name for path in Path(spec.origin).parents[1].glob("*-info"))
        digest.update(repr(installed).encode())
    return digest.hexdigest()[:16]
