"""Merging two versions of the changelog: main's bytes, then the branch's new entries."""

import re
from difflib import SequenceMatcher

from relnotes.errors import CheckError
from relnotes.features.perf.blocks import BOM, Block, split_blocks
from relnotes.features.perf.divergence import Revision, diverge
from relnotes.features.perf.links import is_placeholder, number_in
from relnotes.features.perf.schema import LINK
from relnotes.features.perf.writing import append, with_fields

MARKER = re.compile(r"^(?:<{7}|\|{7}|={7}|>{7})(?: .*|\r)?$", re.MULTILINE)


def conflict_line(base: str, head: str) -> int | None:
    """The line of the first conflict marker that the base does not have."""
    old = set(MARKER.findall(base))
    found = next((match for match in MARKER.finditer(head) if match[0] not in old), None)
    return head.count("\n", 0, found.start()) + 1 if found else None


def merge(base: str, main: str, branch: str, published: str | None = None) -> str:
    """The merged text. Raises CheckError, with the reason, where the conflict has to stay.

    In a rebase, `base` and `main` also hold entries from the branch's earlier commits, which the
    branch is free to edit. `published`, the default branch's own file, tells those from history.
    """
    for side, text in (("main", main), ("the branch", branch)):
        if conflict_line(base, text):
            raise CheckError(f"{side} has committed conflict markers")
    change = diverge(base, branch)
    if change.header_edited and diverge(main, branch).header_edited:
        raise CheckError("the branch changed the text above the first entry")
    for block in change.added:
        if block.document is None:
            raise CheckError(f"the branch's entry on line {block.line} is not valid YAML")

    merged = main
    history = {block.essence for block in split_blocks(main if published is None else published)}
    for revision in change.revisions:
        merged = _carry_over(revision, merged, is_history=revision.old.essence in history)

    # Only what main has gained counts as the same entry: an old one may well be repeated, to run again.
    gain = diverge(base, merged)
    held = [*gain.added, *(revision.new for revision in gain.revisions if revision.new)]
    bodies = []
    for block in change.added:
        if not any(_is_same_entry(block, other) for other in held):
            held.append(block)
            bodies.append(block.body.removeprefix(BOM).replace("\r\n", "\n"))
    return append(merged, bodies)


def _is_same_entry(one: Block, other: Block) -> bool:
    unnumbered = is_placeholder(one.link) or is_placeholder(other.link)
    return one.says_the_same(other) and (unnumbered or number_in(one.link) == number_in(other.link))


def _carry_over(revision: Revision, main: str, *, is_history: bool) -> str:
    old, new = revision.old, revision.new
    blocks = split_blocks(main)
    target = next((block for block in reversed(blocks) if block.essence == old.essence), None)
    name = f"the entry on line {old.line}" + (f" (#{number})" if (number := number_in(old.link)) else "")
    if target is None:
        if new is None and not any(each.new for each in diverge(old.text, main).revisions):
            return main
        if new and any(block.essence == new.essence for block in blocks):
            return main
        raise CheckError(f"the branch {revision.kind} {name}, and main changed it too")
    if new and revision.kind == "relinked":
        body = with_fields(target, {LINK: new.link})
    elif new and new.document and new.values == old.values and is_history:
        return main
    elif is_history:
        raise CheckError(f"the branch {revision.kind} {name}, which is history")
    elif new:
        body = new.body
    else:
        before, after = main[: target.start], main[target.end :]
        return before + after if after or not before.endswith("\n\n") else before[:-1]
    return target.replaced_in(main, body)


def with_markers(ours: str, theirs: str) -> str:
    """Both sides in full, with markers around whole entries; git's own cut through them."""
    left, right = _pieces(ours), _pieces(theirs)
    matcher = SequenceMatcher(None, [p.rstrip() for p in left], [p.rstrip() for p in right], autojunk=False)
    parts = []
    for tag, begin, end, other_begin, other_end in matcher.get_opcodes():
        one, other = "".join(left[begin:end]), "".join(right[other_begin:other_end])
        parts.append(one if tag == "equal" else f"<<<<<<< ours\n{one}=======\n{other}>>>>>>> theirs\n")
    return "".join(parts)


def _pieces(text: str) -> list[str]:
    text = text if text.endswith("\n") or not text else f"{text}\n"
    blocks = split_blocks(text)
    return [text[: blocks[0].start if blocks else None], *(block.text for block in blocks)]


def sides_of(conflicted: str) -> tuple[str, str, str]:
    """From a file with conflict markers: the entries that both sides have, ours, and theirs."""
    ours, theirs, state = [], [], ">"
    # The state is the last marker seen. Each marker may follow only these.
    follows = {"<": ">", "|": "<", "=": "<|", ">": "="}
    for line in re.findall(r".*\n|.+", conflicted):
        if MARKER.match(line):
            if state not in follows[line[0]]:
                raise CheckError("its conflict markers are nested or incomplete")
            state = line[0]
            continue
        if state in "<>":
            ours.append(line)
        if state in "=>":
            theirs.append(line)
    if state != ">":
        raise CheckError("its conflict markers are nested or incomplete")
    left, right = _pieces("".join(ours)), _pieces("".join(theirs))
    shared = {piece.rstrip() for piece in right}
    return "".join(piece for piece in left if piece.rstrip() in shared), "".join(ours), "".join(theirs)
