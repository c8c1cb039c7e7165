"""What `perf add` last derived on each branch, kept in the git directory.

The changelog's format has no place to mark a line as derived. Without this file, only its form tells: see `claims.py`.
"""

import hashlib
import json
import os
from pathlib import Path

from relnotes.features.perf.update import Derived
from relnotes.formats.json import to_json
from relnotes.storage.files import read_bytes, write_file


def recall(git_dir: Path, branch: str) -> Derived:
    try:
        saved = json.loads(read_bytes(_file(git_dir, branch)) or b"{}")
        return Derived(**{name: tuple(map(str, items)) for name, items in saved.items()})
    except (ValueError, TypeError, AttributeError):
        return Derived()


def remember(git_dir: Path, branch: str, derived: Derived) -> None:
    write_file(_file(git_dir, branch), to_json(derived).encode(errors="replace"))


def _file(git_dir: Path, branch: str) -> Path:
    return git_dir / "relnotes" / f"perf-{hashlib.sha256(os.fsencode(branch)).hexdigest()[:16]}.json"
