"""Whether a change really undoes the one that its message names."""

from collections.abc import Sequence

from relnotes.history.diffs import HALF, NEARLY_ALL, Diffs, beside
from relnotes.history.trees import Answer, Question, holds
from relnotes.model.diffs import undone
from relnotes.model.history import Trace

# A revert may leave a helper or a fix that came with the change, and still take the change away.
_MUCH_LEFT = 1 / 3


def judge_undoings(diffs: Diffs, pairs: Sequence[tuple[Trace, Trace]]) -> list[Answer]:
    """For each target and its undoer: yes, no (which a partial revert gets too), or None if only the message says."""
    inexact = [
        (t, u) for t, u in pairs if t.edits and not set(undone(diffs.substance(t.edits))) <= set(u.edits)
    ]
    diffs.read(
        edit
        for t, u in inexact
        for edit in (*diffs.substance(t.edits), *beside(u.edits, diffs.core(t.edits)))
    )

    def share(target: Trace, undoer: Trace) -> float:
        return diffs.overlap(undone(diffs.core(target.edits) or target.edits), undoer.edits)

    def questions(target: Trace, undoer: Trace) -> tuple[Question, Question]:
        """Of the tree just after: is the target still there, or are the files of it that were left alone?"""
        whole = diffs.core(target.edits)
        touched = beside(whole, undoer.edits)
        left = tuple(edit for edit in whole if edit not in touched)
        is_much = undoer.is_revert and diffs.size(left) >= _MUCH_LEFT * diffs.size(whole)
        return Question(undoer.landing.sha, whole), Question(undoer.landing.sha, left if is_much else ())

    asked = {
        (id(target), id(undoer)): questions(target, undoer)
        for target, undoer in inexact
        if diffs.knows(undoer.landing.sha) and share(target, undoer) < NEARLY_ALL
    }
    answers = holds(diffs, [question for pair in asked.values() for question in pair])

    def verdict(target: Trace, undoer: Trace) -> Answer:
        if (id(target), id(undoer)) not in asked:
            return True
        whole, left = (answers[question] for question in asked[id(target), id(undoer)])
        if whole or left:
            return False
        return True if whole is False or share(target, undoer) >= HALF else None

    return [verdict(target, undoer) for target, undoer in pairs]
