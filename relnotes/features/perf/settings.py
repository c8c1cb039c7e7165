"""The perf-changelog settings of `config.yaml`."""

import posixpath
import re
from typing import Annotated, Literal

from relnotes.formats.fields import After, Many, setting
from relnotes.formats.schema import Model

FieldKind = Literal["text", "list", "flag", "number"]


def _inside(path: str) -> str:
    path = posixpath.normpath(path.replace("\\", "/"))
    parts = path.lower().split("/")
    if parts[0] in ("", ".", "..") or ".git" in parts:
        raise ValueError("expected the path of a file, from the repository's root")
    return path


def _web_address(url: str) -> str:
    if not re.fullmatch(r"https?://[\w.:/~-]+", url):
        raise ValueError("expected an address such as https://github.com/OWNER/NAME")
    return url.rstrip("/").removesuffix(".git")


class PerfSettings(Model):
    file: Annotated[str, After(_inside)] | None = setting(
        None,
        description="The perf changelog. By default `perf-changelog.yaml`, at the root or one folder down.",
    )
    catalogs: Many[str] = setting(
        ("**/*-master.{yaml,yml}",),
        description="Globs of the YAML files whose top-level keys are the configs.",
    )
    retired: Many[str] = setting(
        ("**/deprecated/**",), description="Globs of files that are no longer live, catalogs among them."
    )
    paths: dict[str, Many[str]] = setting(
        default_factory=dict,
        description="For a glob of paths, the config keys (or globs of keys) that a change there counts for.",
    )
    ignore: Many[str] = setting(
        ("**/*.{md,rst}", "docs/**", ".relnotes/**", "**/.git{ignore,attributes}", "LICENSE*"),
        description="Globs of files whose change never makes `perf add` ask for a key.",
    )
    extra_fields: dict[str, FieldKind] = setting(
        default_factory=dict,
        description="Further fields that an entry may have, each with its kind: text, list, flag or number.",
    )
    repository_url: Annotated[str, After(_web_address)] | None = setting(
        None, description="Where links point. By default, where the file's latest links do, else the remote."
    )
