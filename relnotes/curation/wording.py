"""Telling a person's text from the tool's, without asking the person to mark it.

The tool writes `drafted 1a2b3c4d-5e6f` beside its text: a checksum of the text, then one of its
setting (a bullet's section, or the changes that a summary covers), then one of its area if it has one.
What was edited no longer matches.
"""

import hashlib

from relnotes.config.curation import Bullet, CurationFile
from relnotes.model.highlights import Wording


def mark(wording: Wording, text: str, setting: str, area: str | None = None) -> str:
    return "-".join([f"{wording} {_checksum(text)[:8]}", _checksum(setting)[:4], *_of_area(area)])


def mark_again(wording: Wording, text: str, marked: str | None) -> str:
    """For a new text in the old one's place."""
    return "-".join([f"{wording} {_checksum(text)[:8]}", *_parts(marked)[1:]])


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
    return _parts(marked)[1:2] == [_checksum(setting)[:4]]


def has_persons_area(bullet: Bullet) -> bool:
    return _parts(bullet.wording)[2:] != _of_area(bullet.area)


def is_rearranged(bullet: Bullet) -> bool:
    """Whether a person has moved one of the tool's bullets, or changed its area."""
    return has_persons_area(bullet) or not has_setting(bullet.section or "", bullet.wording)


def _parts(marked: str | None) -> list[str]:
    return (marked or "").split("-")


def _of_area(area: str | None) -> list[str]:
    return [_checksum(area)[:4]] if area else []


def _checksum(text: str) -> str:
    # Wrapping a long line is no edit.
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()
