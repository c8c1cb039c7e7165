"""Telling a person's text from the tool's, without asking the person to mark it.

The tool writes `drafted 1a2b3c4d-5e6f` beside its text: a checksum of the text, then one of its
setting (a bullet's section, or the changes that a summary covers). An edited text no longer matches.
"""

import hashlib

from relnotes.config.curation import Bullet, CurationFile
from relnotes.model.highlights import Wording


def mark(wording: Wording, text: str, setting: str) -> str:
    return f"{wording} {_checksum(text)[:8]}-{_checksum(setting)[:4]}"


def wording_of(text: str, marked: str | None) -> Wording:
    kind, _, checksums = (marked or "").partition(" ")
    if checksums.partition("-")[0] != _checksum(text)[:8]:
        return "person"
    return "drafted" if kind == "drafted" else "machine" if kind == "machine" else "person"


def persons_bullets(content: CurationFile) -> list[Bullet]:
    bullets = content.highlights or ()
    return [
        bullet for bullet in bullets if bullet.text and wording_of(bullet.text, bullet.wording) == "person"
    ]


def has_setting(setting: str, marked: str | None) -> bool:
    return (marked or "").partition("-")[2] == _checksum(setting)[:4]


def _checksum(text: str) -> str:
    # Wrapping a long line is no edit.
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()
