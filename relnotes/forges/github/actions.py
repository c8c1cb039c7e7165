"""The files through which a step of GitHub Actions hears of its event, and reports back."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from relnotes.errors import InputError
from relnotes.formats.json import load_json
from relnotes.formats.titles import one_line
from relnotes.limits import MAX_BODY_CHARS, MAX_SAVED_BYTES
from relnotes.model.pull_requests import PullRequest
from relnotes.storage.files import read_text

_PULL_REF = re.compile(r"refs/pull/([0-9]{1,10})/(?:merge|head)")
_SHA = re.compile(r"[0-9a-f]{40,64}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """What started the run."""

    name: str = ""
    """Such as `push`. Empty outside Actions."""
    tag: str | None = None
    deleted: bool = False
    """The push removed its ref."""
    commit: str | None = None
    """Where the workflow runs. For a pull request it may be a trial merge."""
    default_branch: str | None = None
    pull_request: int | None = None
    merged: bool = False
    """It is the merge itself, and not a later edit of a merged pull request."""
    base_branch: str | None = None
    head_commit: str | None = None
    """The pull request's own last commit."""
    pull: PullRequest | None = None
    """As the payload describes it: a re-run gets the old one, and it names no issues that it closes."""


def read_event(environment: Mapping[str, str]) -> Event:
    """The variables stand in for a payload that is empty, as a fork's or a merged pull request's may be."""
    path, ref = environment.get("GITHUB_EVENT_PATH"), environment.get("GITHUB_REF", "")
    text = read_text(Path(path), limit=MAX_SAVED_BYTES).text if path else ""
    payload = load_json(text, str(path)) if text.strip() else {}
    field = partial(_field, payload)
    ref = ref or field(str, "ref") or ""
    named = environment.get("GITHUB_REF_NAME") if environment.get("GITHUB_REF_TYPE") == "tag" else None
    pull_ref = _PULL_REF.fullmatch(ref)
    return Event(
        name=environment.get("GITHUB_EVENT_NAME", ""),
        tag=ref.removeprefix("refs/tags/") if ref.startswith("refs/tags/") else named,
        deleted=bool(field(bool, "deleted")),
        commit=_sha(environment.get("GITHUB_SHA")),
        default_branch=field(str, "repository", "default_branch"),
        pull_request=field(int, "pull_request", "number") or (int(pull_ref[1]) if pull_ref else None),
        merged=field(str, "action") == "closed" and bool(field(bool, "pull_request", "merged")),
        base_branch=field(str, "pull_request", "base", "ref") or environment.get("GITHUB_BASE_REF") or None,
        head_commit=_sha(field(str, "pull_request", "head", "sha")),
        pull=_pull(field(dict, "pull_request")),
    )


def set_outputs(environment: Mapping[str, str], outputs: Mapping[str, str]) -> None:
    # No value can hold a delimiter that is chosen after it, so none can set another output.
    end = os.urandom(16).hex()
    text = "".join(f"{name}<<{end}\n{value}\n{end}\n" for name, value in outputs.items())
    _append(environment.get("GITHUB_OUTPUT"), text)


def add_step_summary(environment: Mapping[str, str], markdown: str) -> bool:
    """Returns whether there is a summary to add to."""
    return _append(environment.get("GITHUB_STEP_SUMMARY"), f"{markdown}\n")


def _pull(details: Any) -> PullRequest | None:
    field = partial(_field, details)
    number, title, base = field(int, "number"), one_line(field(str, "title") or ""), field(str, "base", "ref")
    if not (number and title and base):
        return None
    author, merged = one_line(field(str, "user", "login") or "ghost"), bool(field(bool, "merged"))
    labels = (_field(label, str, "name") for label in field(list, "labels") or ())
    return PullRequest(
        number=number,
        title=title,
        body=(field(str, "body") or "")[:MAX_BODY_CHARS],
        author=None if author == "ghost" else author,
        merged=merged,
        merge_commit=_sha(field(str, "merge_commit_sha")) if merged else None,
        base_branch=base,
        head_branch=field(str, "head", "ref") or "",
        labels=tuple(map(one_line, filter(None, labels))),
        closes=(),
    )


def _field(value: Any, kind: type, *keys: str) -> Any:
    """None unless the keys lead to a value of that kind."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    if isinstance(value, str):
        # JSON can carry half a surrogate pair, which cannot be printed.
        value = value.encode(errors="replace").decode()
    return value if isinstance(value, kind) else None


def _sha(text: str | None) -> str | None:
    return text if text and _SHA.fullmatch(text) else None


def _append(path: str | None, text: str) -> bool:
    if not path:
        return False
    try:
        with Path(path).open("ab") as file:
            file.write(text.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"cannot write the file: {error.strerror}", file=path) from None
    return True
