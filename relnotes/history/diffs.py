"""Comparing changes with each other by their lines. This is what confirms or refutes a message."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from relnotes.formats.hunks import Hunks
from relnotes.history.bookkeeping import Declared, is_bookkeeping, is_support
from relnotes.model.diffs import Contents, Edit, Edits, net
from relnotes.model.history import Delta, Landing

NEARLY_ALL = 0.9
HALF = 0.5
# So few lines may be written twice by chance, so they must be in the same place too.
_FEW_LINES = 2


def file_name(path: str) -> str:
    """Without its folder: a move since the branch was cut is a common reason to adapt a pick."""
    return path.rpartition("/")[2]


def beside(edits: Edits, others: Edits) -> Edits:
    """Those in files that the others change too."""
    names = {file_name(edit.path) for edit in others}
    return tuple(edit for edit in edits if file_name(edit.path) in names)


def steps_to(edit: Edit, leading_to: Callable[[str, str | None], Edit | None]) -> set[Edit]:
    """The edits that lead, one after another, from an edit's old blob to its new one. Empty if none do."""
    steps: set[Edit] = set()
    blob = edit.new
    while blob != edit.old and (step := leading_to(edit.path, blob)) and step not in steps:
        steps.add(step)
        blob = step.old
    return steps if blob == edit.old else set()


class Diffs:
    """Lines are compared only for the edits that were `read`. The others count as their blob ids."""

    def __init__(self, deltas: Mapping[str, Delta], contents: Contents | None, declared: Declared) -> None:
        self.contents = contents
        self._deltas = deltas
        self._declared = declared
        self._hunks: dict[Edit, Hunks] = {}
        self._core_names: dict[str, frozenset[str]] = {}

    def is_bookkeeping(self, path: str) -> bool:
        return is_bookkeeping(path, self._declared)

    def is_support(self, path: str) -> bool:
        return is_support(path, self._declared)

    def substance(self, edits: Edits) -> Edits:
        """Without the bookkeeping, unless that is all."""
        return tuple([edit for edit in edits if not is_bookkeeping(edit.path, self._declared)]) or edits

    def core(self, edits: Edits) -> Edits:
        """Without tests and docs, unless that is all; and never the bookkeeping."""
        kept = [edit for edit in edits if not is_bookkeeping(edit.path, self._declared)]
        return tuple([edit for edit in kept if not is_support(edit.path, self._declared)] or kept)

    def knows(self, sha: str) -> bool:
        return sha in self._deltas

    def of_commit(self, sha: str) -> Edits:
        return self._deltas[sha].edits if sha in self._deltas else ()

    def of(self, landing: Landing) -> Edits:
        """What a landing changed, apart from the landings that came in through it."""
        if landing.only_merges:
            return ()
        if not landing.rebased and not landing.nested:
            return self.of_commit(landing.sha)
        commits = (*landing.commits[1:], *landing.commits[:1])
        return net(*(self.of_commit(commit.sha) for commit in commits if len(commit.parents) < 2))

    def core_names(self, landing: Landing) -> frozenset[str]:
        """The names of the files that any pick of it must change."""
        if landing.sha not in self._core_names:
            self._core_names[landing.sha] = frozenset(file_name(e.path) for e in self.core(self.of(landing)))
        return self._core_names[landing.sha]

    def read(self, edits: Iterable[Edit]) -> None:
        if self.contents and (unread := {edit for edit in edits if edit not in self._hunks}):
            self._hunks.update(self.contents.hunks(unread))

    def is_read(self, edit: Edit) -> bool:
        return edit in self._hunks or Edit(edit.path, edit.new, edit.old) in self._hunks

    def hunks(self, edit: Edit) -> Hunks:
        if edit in self._hunks:
            return self._hunks[edit]
        if reverse := self._hunks.get(Edit(edit.path, edit.new, edit.old)):
            return reverse.undone()
        added, removed = (frozenset([oid.encode()] if oid else []) for oid in (edit.new, edit.old))
        return Hunks(added, removed)

    def size(self, edits: Edits) -> int:
        return sum(len(hunks.added) + len(hunks.removed) or 1 for hunks in map(self.hunks, edits))

    def overlap(self, part: Edits, whole: Edits, *, anywhere: bool = False) -> float:
        """How much of `part` is done by `whole` too, from 0 to 1: in files of the same name, or `anywhere`."""
        others: dict[str, list[Edit]] = defaultdict(list)
        for edit in whole:
            others["" if anywhere else file_name(edit.path)].append(edit)
        added = removed = added_too = removed_too = 0
        for edit in self.substance(part):
            alike = others.get("" if anywhere else file_name(edit.path), [])
            alike = alike if anywhere else [other for other in alike if other.path == edit.path] or alike
            ours, theirs = self.hunks(edit), [self.hunks(other) for other in alike]
            is_same = any(other[1:] == edit[1:] for other in alike)
            # An edit of layout alone has no telling line, and counts as one.
            weight = len(ours.added) or int(not ours.removed)
            added += weight
            removed += len(ours.removed)
            added_too += weight if is_same else _found(ours.added, [each.added for each in theirs])
            removed_too += len(ours.removed) if is_same else _found(ours.removed, [e.removed for e in theirs])
        share = (added_too + removed_too) / (added + removed or 1)
        # Two bumps of one version remove the same line, and are not the same change.
        return min(share, added_too / added) if added else share

    def are_akin(self, one: Edits, other: Edits) -> bool:
        """Whether either does at least half of what the other does, in whatever files."""
        return max(self.overlap(one, other, anywhere=True), self.overlap(other, one, anywhere=True)) >= HALF

    def moves(self, part: Edits, others: Edits) -> bool:
        """Whether `others` add most of the lines that `part` added, in whatever file."""
        lines = frozenset(line for edit in part for line in self.hunks(edit).added)
        return bool(lines) and _found(lines, [self.hunks(edit).added for edit in others]) >= HALF * len(lines)

    def contains(self, whole: Edits, part: Edits) -> bool:
        """Whether the diffs alone, with no word from a message, show that `whole` does all that `part` does."""
        if self.overlap(part, whole) < NEARLY_ALL:
            return False
        hunks = [self.hunks(edit) for edit in self.substance(part)]
        if sum(len(each.added) for each in hunks) > _FEW_LINES:
            return True
        paths = {edit.path for edit in self.substance(part)}
        theirs = [edit for edit in whole if edit.path in paths]
        places = frozenset(pair for each in hunks for pair in each.joined)
        found = _found(places, [self.hunks(edit).joined for edit in theirs])
        return found >= NEARLY_ALL * len(places) and {edit.path for edit in theirs} == paths


def _found(items: frozenset[object], among: Iterable[frozenset[object]]) -> int:
    return len(items) - len(items.difference(*among))
