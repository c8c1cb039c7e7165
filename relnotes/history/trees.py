"""The one place that answers "does this tree hold this change?": by blob ids, and then by hunks."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from relnotes.formats.hunks import Hunks, Text
from relnotes.history.diffs import HALF, NEARLY_ALL, Diffs
from relnotes.model.diffs import Edit, Edits

Answer = bool | None
"""Yes, no, or None for unknown: the files were rewritten since, hold only a part, or cannot be read."""


class Question(NamedTuple):
    sha: str
    """The commit whose tree is meant."""
    edits: Edits


def holds(diffs: Diffs, questions: Collection[Question]) -> dict[Question, Answer]:
    """Git is called as often for many questions as for one."""
    if not diffs.contents or not questions:
        return dict.fromkeys(questions)
    asked = {(sha, edit) for sha, edits in questions for edit in diffs.core(edits)}
    blobs = diffs.contents.blobs_at({(sha, edit.path) for sha, edit in asked})
    # A file that the tree lacks altogether may only have moved.
    changed = {
        (blob, edit) for sha, edit in asked if (blob := blobs.get((sha, edit.path))) and blob not in edit[1:]
    }
    diffs.read(edit for _, edit in changed)
    texts = diffs.contents.texts(
        {oid for blob, edit in changed if diffs.is_read(edit) for oid in (blob, *edit[1:]) if oid}
    )
    by_hunks = {(blob, edit): _by_hunks(blob, edit, diffs, texts) for blob, edit in changed}

    def answer(sha: str, edit: Edit) -> Answer:
        if (sha, edit.path) not in blobs or edit.old == edit.new:
            return None
        blob = blobs[sha, edit.path]
        return blob == edit.new if blob in edit[1:] else by_hunks.get((blob or "", edit))

    return {
        question: _of_all([answer(question.sha, e) for e in diffs.core(question.edits)])
        for question in questions
    }


def _of_all(answers: list[Answer]) -> Answer:
    """At least half of the files must speak, and none against the rest."""
    known = [answer for answer in answers if answer is not None]
    return known[0] if len(set(known)) == 1 and len(known) >= HALF * len(answers) else None


def _by_hunks(blob: str, edit: Edit, diffs: Diffs, texts: Mapping[str, Text]) -> Answer:
    if not diffs.is_read(edit) or any(oid and oid not in texts for oid in (blob, *edit[1:])):
        return None
    old, new = (texts[oid] if oid else Text(b"") for oid in edit[1:])
    hunks = diffs.hunks(edit)
    applied, unapplied = _shows(texts[blob], hunks, old, new), _shows(texts[blob], hunks.undone(), new, old)
    return applied if applied != unapplied else None


def _shows(text: Text, hunks: Hunks, old: Text, new: Text) -> bool:
    """Whether a text has what the hunks brought, and lacks what they took. A line that both versions have
    somewhere says nothing."""
    if _share(hunks.removed - new.lines, text.lines) > 1 - NEARLY_ALL:
        return False
    if brought := hunks.added - old.lines:
        return _share(brought, text.lines) >= NEARLY_ALL
    return _share(hunks.joined - old.pairs, text.pairs) >= NEARLY_ALL


def _share(items: frozenset[object], among: frozenset[object]) -> float:
    return len(items & among) / len(items) if items else 0
