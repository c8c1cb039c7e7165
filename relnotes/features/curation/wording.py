"""Telling a person's edits from the tool's draft, without asking the person to mark them.

The tool writes `drafted 1a2b3c4d-5e6f-7a8b/3` beside its text: checksums of the text, of its setting (a
bullet's section, or the changes that a summary covers) and of its area, then how many changes it speaks of.
No area, and a count of one, are left out. What was edited no longer matches.
"""

import hashlib
import re
from typing import NamedTuple

from relnotes.features.curation.schema import Bullet, CurationFile
from relnotes.model.document import Wording

_MARK = re.compile(r"(\w*) ?(\w*)-?(\w*)-?(\w*)/?([0-9]{0,9})")


class _Mark(NamedTuple):
    wording: str
    text: str
    setting: str
    area: str
    cited: str

    def __str__(self) -> str:
        area, cited = self.area and f"-{self.area}", self.cited and f"/{self.cited}"
        return f"{self.wording} {self.text}-{self.setting}{area}{cited}"


def mark(wording: Wording, text: str, setting: str, area: str | None = None, cited: int = 1) -> str:
    count = str(cited) if cited > 1 else ""
    return str(_Mark(wording, _checksum(text), _checksum(setting)[:4], _of_area(area), count))


def mark_again(wording: Wording, text: str, marked: str | None) -> str:
    """For a new text in the old one's place."""
    return str(_read(marked)._replace(wording=wording, text=_checksum(text)))


def wording_of(text: str, marked: str | None) -> Wording:
    found = _read(marked)
    if found.text != _checksum(text):
        return "person"
    return "drafted" if found.wording == "drafted" else "machine" if found.wording == "machine" else "person"


def has_persons_text(bullet: Bullet) -> bool:
    return wording_of(bullet.text, bullet.wording) == "person"


def persons_bullets(content: CurationFile) -> list[Bullet]:
    return [bullet for bullet in content.highlights or () if bullet.text and has_persons_text(bullet)]


def remark_name(text: str) -> str:
    """How `seen` names a bullet that cites no change."""
    return _checksum(text)


def has_setting(setting: str, marked: str | None) -> bool:
    return _read(marked).setting == _checksum(setting)[:4]


def has_persons_area(bullet: Bullet) -> bool:
    return _read(bullet.wording).area != _of_area(bullet.area)


def is_rearranged(bullet: Bullet) -> bool:
    """Whether a person has moved one of the tool's bullets, or changed its area."""
    return has_persons_area(bullet) or not has_setting(bullet.section or "", bullet.wording)


def has_lost_numbers(bullet: Bullet) -> bool:
    """Whether the tool's text speaks of more changes than the bullet still cites."""
    return len(bullet.numbers) < int(_read(bullet.wording).cited or 1)


def _read(marked: str | None) -> _Mark:
    found = _MARK.match(marked or "")
    assert found  # Every part is optional.
    return _Mark(*found.groups())


def _of_area(area: str | None) -> str:
    return _checksum(area)[:4] if area else ""


def _checksum(text: str) -> str:
    # Wrapping a long line is no edit.
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:8]
