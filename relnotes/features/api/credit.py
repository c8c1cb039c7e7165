"""Finding the commit behind each finding. Its text narrows the search, so that few versions are parsed."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from relnotes.features.api.facts import Definition, Facts, Finding
from relnotes.features.api.reading import CodeReader
from relnotes.formats.hunks import differing_parts
from relnotes.git.trees import Files, TreeDiff, diff_trees

_WORD = re.compile(rb"[\w-]+")
_WARNS = re.compile(rb"warn|deprec", re.IGNORECASE)


class _Edit(NamedTuple):
    """The words of the lines that a commit took out of a file, and put in."""

    lost: Counter[bytes]
    gained: Counter[bytes]
    warns: bool


def credit(
    reader: CodeReader,
    findings: Sequence[Finding],
    commits: Sequence[tuple[str | None, str]],
    modules: Mapping[str, str],
) -> list[str | None]:
    """A sha for each finding. `commits` are oldest first, each after its parent. `modules` names each file."""
    files = {file for finding in findings for file in finding.place.files}
    diffs = diff_trees(reader.repository, commits)
    steps = defaultdict(set)
    for index, diff in enumerate(diffs):
        for file in files & (diff.before.keys() | diff.after.keys()):
            steps[file].add(index)
    reader.fetch(side[file].oid for file in steps for i in steps[file] for side in diffs[i] if file in side)
    search = _Search(reader, diffs, modules)
    found = (
        search.step_of(
            finding, sorted({index for file in finding.place.files for index in steps.get(file, ())})
        )
        for finding in findings
    )
    return [None if index is None else commits[index][1] for index in found]


class _Search:
    def __init__(self, reader: CodeReader, diffs: Sequence[TreeDiff], modules: Mapping[str, str]) -> None:
        self._reader, self._diffs, self._modules = reader, diffs, modules
        self._edit = cache(self._read_edit)

    def step_of(self, finding: Finding, steps: list[int]) -> int | None:
        files, path = finding.place
        # What was added is the first one's doing, and anything else that of the last.
        steps = steps if finding.kind == "added" else steps[::-1]
        if not path and finding.kind != "deprecated":
            sizes = {i: [len(side.keys() & files) for side in self._diffs[i]] for i in steps}
            return next((i for i in steps if sizes[i][0] != sizes[i][1]), None)
        word = (finding.parameter or (path[-1] if path else "")).encode()

        def edits(step: int) -> list[_Edit]:
            return [self._edit(step, file) for file in files]

        matching = (i for i in steps if _may_make(finding, word, edits(i)))
        # These are many and matter least, so they get no second look.
        if finding.internal or finding.kind == "added":
            return next(matching, None)
        likely = list(matching)
        if len(likely) == 1:
            return likely[0]
        others = [i for i in steps if i not in likely and any(edit.lost[word] for edit in edits(i))]
        confirmed = (i for i in (*likely, *others) if self._made(finding, self._diffs[i]))
        return next(chain(confirmed, likely), None)

    def _read_edit(self, step: int, file: str) -> _Edit:
        texts = (self._reader.blob(side[file].oid) if file in side else None for side in self._diffs[step])
        old, new = (Counter(part.split(b"\n")) for part in differing_parts(*(text or b"" for text in texts)))
        lost, gained = (b"\n".join(lines.elements()) for lines in (old - new, new - old))
        return _Edit(
            Counter(_WORD.findall(lost)), Counter(_WORD.findall(gained)), bool(_WARNS.search(gained))
        )

    def _made(self, finding: Finding, diff: TreeDiff) -> bool:
        before, after = (self._states(finding, side) for side in diff)
        if before is None or after is None:
            return False
        if finding.kind == "changed":
            return before != after
        return len(after) < len(before) if finding.kind == "removed" else len(after) > len(before)

    def _states(self, finding: Finding, side: Files) -> list[object] | None:
        """What each of its files says of it. None if one does not parse."""
        states: list[object] = []
        for file in finding.place.files:
            if file in side:
                facts = self._reader.facts(side[file].oid, self._modules[file], file)
                if isinstance(facts, str):
                    return None
                states += filter(None, [_state(finding, facts)])
        return states


def _may_make(finding: Finding, word: bytes, edits: Sequence[_Edit]) -> bool:
    """Going by the words that a commit changed."""
    lost, gained = sum(edit.lost[word] for edit in edits), sum(edit.gained[word] for edit in edits)
    if finding.kind == "deprecated":
        return bool(gained) or any(edit.warns for edit in edits)
    return {"added": gained > lost, "removed": lost > gained, "changed": bool(lost or gained)}[finding.kind]


def _state(finding: Finding, facts: Facts) -> object:
    """Nothing where the thing is absent or, for a deprecation, is not yet deprecated."""
    if finding.surface != "python":
        keys = [
            key for key in facts.keys if (key.surface, key.name) == (finding.surface, finding.place.path[0])
        ]
        if finding.name != finding.place.path[0] and finding.kind == "removed":
            keys = [key for key in keys if f"{key.owner}.{key.name}" == finding.name]
        if finding.kind == "deprecated":
            return any(key.state == "deprecated" for key in keys)
        return {key.default for key in keys} if all(key.state != "refused" for key in keys) else None
    own: Definition | None = facts.module
    for name in finding.place.path:
        own = own.members.get(name) if own else None
    if own is None:
        return None
    signs = [s for s in own.signs if (finding.parameter in s.parameters if finding.parameter else s.whole)]
    if finding.kind == "deprecated":
        return any(sign.certain >= finding.certain and not sign.via for sign in signs)
    if not finding.parameter:
        return own.kind
    parameters = own.members.get("__init__", own).parameters
    return [(at, each) for at, each in enumerate(parameters) if each.name == finding.parameter] or signs
