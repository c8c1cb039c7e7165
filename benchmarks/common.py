"""Finding the data and the clones that the benchmarks are given."""

import json
import sys
from pathlib import Path


def read_rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def find_clone(clones: Path, slug: str) -> Path:
    """The clone of `owner/name`, in a folder called `name`, `owner/name` or `owner+name`."""
    owner, name = slug.split("/")
    for folder in (f"{owner}+{name}/repo", f"{owner}+{name}", slug, name, f"{name}.git"):
        if (clones / folder).is_dir():
            return clones / folder
    sys.exit(f"no clone of {slug} in {clones}")
