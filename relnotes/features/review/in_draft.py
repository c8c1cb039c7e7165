"""Reading descriptions for upgrade notes, and for what the editor should check."""

import re
from collections.abc import Iterator
from dataclasses import replace

from relnotes.features.review import signs
from relnotes.features.review.codes import AFFECTS_USERS, GUESSED_SECTION, MAYBE_BREAKING, MAYBE_SECURITY
from relnotes.features.review.patches import review_patch
from relnotes.formats.description import Description
from relnotes.formats.release_note import as_markdown
from relnotes.model.document import Change, ReviewItem
from relnotes.model.draft import Draft
from relnotes.render.headings import heading_of

_MOST_UPGRADE_WORDS = 120
"""A longer answer is an essay, from which the editor takes what users need."""
_QUOTED_CHARS = 200
# Their descriptions quote other projects' changelogs, or speak of nothing that users run.
_UNREAD = ("deps", "docs")
# What followed "Yes, " now opens a sentence. A name keeps its case.
_PLAIN_OPENING = re.compile(r"\A(?:an?|the|this|it|for|if|when|users?|you|we|now|use|set|pass|but)(?= )")


def add_review(drafted: Draft) -> Draft:
    """Fills `details`, `affects_users` and, where no footer or note has, `upgrade`."""
    release = drafted.release
    changes = []
    doubts: list[tuple[int, ReviewItem]] = []
    for change, trace in zip(release.changes, drafted.traces, strict=True):
        if change.status in ("listed", "noise"):
            descriptions = [Description(body) for body in trace.bodies]
            change = _described(change, descriptions)
            text = descriptions[0].text if descriptions else ""
            for code, message in _doubts(change, text, heading_of(release, change)):
                rank = _rank_of_answer(change) if code == AFFECTS_USERS else 0
                doubts.append((rank, ReviewItem(id=change.id, code=code, message=message)))
        changes.append(change)
    review = (*release.review, *(item for _, item in sorted(doubts, key=lambda doubt: doubt[0])))
    return review_patch(drafted._replace(release=replace(release, changes=tuple(changes), review=review)))


def _rank_of_answer(change: Change) -> int:
    """In a large release, a hundred authors say that they affect users. The lowest rank is read first."""
    if change.upgrade:
        return 1  # It will be published as its author wrote it.
    if signs.asks_for_action(change.affects_users or ""):
        return 0  # Users must act, and the notes do not tell them.
    return 3 if change.category == "fix" else 2  # Most fixes say only that they fix something.


def _described(change: Change, descriptions: list[Description]) -> Change:
    details = next(filter(None, map(Description.details, descriptions)), None)
    answer = next(filter(None, map(Description.answer, descriptions)), None)
    if not answer:
        return replace(change, details=details) if details else change
    is_flagged = change.breaking or change.deprecation
    must_act = answer.gives_steps or is_flagged or signs.asks_for_action(answer.text)
    if not answer.is_yes and not must_act and change.category in ("infra", *_UNREAD):
        return replace(change, details=details)
    text = _PLAIN_OPENING.sub(lambda word: word[0].title(), as_markdown(answer.text))
    is_fit = (
        must_act and len(text.split()) <= _MOST_UPGRADE_WORDS and (is_flagged or change.category != "docs")
    )
    upgrade = change.upgrade or (text if is_fit and change.status == "listed" else None)
    return replace(change, details=details, affects_users=text or "Yes", upgrade=upgrade or None)


def _doubts(change: Change, description: str, heading: str) -> Iterator[tuple[str, str]]:
    if change.status == "listed" and change.category not in _UNREAD:
        is_flagged = change.breaking or change.deprecation
        if not is_flagged and (sign := signs.sign_of_breaking(change.summary, description)):
            yield MAYBE_BREAKING, f"It may break users: {sign}."
        if not change.security and (sign := signs.sign_of_security(change.summary, description)):
            yield MAYBE_SECURITY, f"It may be a security fix: {sign}."
    if change.affects_users and (change.category != "docs" or signs.asks_for_action(change.affects_users)):
        answer = " ".join(change.affects_users.split())
        answer = answer if len(answer) <= _QUOTED_CHARS else f"{answer[:_QUOTED_CHARS]}…"
        lead = "Its upgrade note is its author's answer" if change.upgrade == change.affects_users else None
        yield AFFECTS_USERS, f"{lead or 'Its author says that it affects users'}: {answer}"
    if change.guessed and change.status == "listed" and not (change.notes or change.lacks_note):
        yield GUESSED_SECTION, f"{heading} is a guess: {change.reason}."
