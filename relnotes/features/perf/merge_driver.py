"""Merging the perf changelog: git's driver, its set-up, and mending a conflict that is already there."""

import json
import logging
import re
import shlex
import sys
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

from relnotes.errors import CheckError, InputError
from relnotes.features.perf.blocks import as_bytes, as_saved_text, as_text, essence, split_blocks
from relnotes.features.perf.files import NAMES, find_changelog, no_changelog
from relnotes.features.perf.merge import MARKER, merge, sides_of, with_markers
from relnotes.formats.text import within_limit
from relnotes.git import checkout, merging
from relnotes.model.edits import Edit
from relnotes.project.project import PathLike, Project
from relnotes.storage.files import edit_file, read_bytes, write_file

log = logging.getLogger("relnotes")

_DRIVER = "relnotes-perf"
_BY_HAND = "Keep main's text as it is, put this branch's new entries after it, then `git add` the file."


def set_up_perf_merge(
    *, dry_run: bool = False, repo: PathLike = ".", config: PathLike | None = None, offline: bool = False
) -> tuple[Edit, ...]:
    """Register the merge driver for this clone, on all its branches. No tracked file changes."""
    project = Project(repo, config=config, offline=offline)
    repository = project.repository
    settings = {f"merge.{_DRIVER}.name": "perf changelog (relnotes)", f"merge.{_DRIVER}.driver": _command()}
    current = {key: merging.local_setting(repository, key) for key in settings}
    old, new = (
        "".join(f"{key} = {value}\n" for key, value in values.items() if value).encode(errors="replace")
        for values in (current, settings)
    )
    for key, value in settings.items():
        if current[key] != value and not dry_run:
            merging.set_local_setting(repository, key, value)

    file = project.settings.perf.file
    patterns = (
        [_pattern(f"/{file}")] if file else [f"{folder}/{name}" for name in NAMES for folder in ("", "/*")]
    )
    rules = [as_bytes(f"{pattern} merge={_DRIVER}") for pattern in patterns]

    def with_rules(data: bytes | None) -> bytes | None:
        lines = (data or b"").splitlines()
        missing = [rule for rule in rules if rule not in lines]
        return b"".join(line + b"\n" for line in (*lines, *missing)) if missing else None

    attributes = edit_file(merging.shared_file(repository, "info/attributes"), with_rules, dry_run=dry_run)
    return Edit(merging.shared_file(repository, "config"), old, new), attributes


def _command() -> str:
    """Names this Python, as git's PATH may lack it; -P keeps the checkout's own modules from being imported."""
    python = shlex.quote(Path(sys.executable).as_posix()).replace("%", "%%")
    choose = f"if test -x {python}; then set -- {python} -P -m relnotes; else set -- relnotes; fi"
    # Were relnotes gone, git would leave one side with no markers, and `git add` would lose the other.
    fall_back = "grep -q '^<<<<<<<' %A || git merge-file --diff3 -L ours -L base -L theirs %A %O %B; exit 1"
    return f'{choose}; "$@" perf merge-driver --offline -- %O %A %B %P || {{ {fall_back}; }}'


def _pattern(path: str) -> str:
    pattern = re.sub(r"[*?\[\\]", r"\\\g<0>", path)
    return json.dumps(pattern, ensure_ascii=False) if re.search(r'[\s"]', pattern) else pattern


def run_merge_driver(project: Project, base: Path, ours: Path, theirs: Path, file: str) -> None:
    """Git's protocol: the result goes into `ours`, and a conflict is a failure."""
    old, left, right = (as_saved_text(read_bytes(path), file) for path in (base, ours, theirs))
    try:
        merged = _merged(project, file, old, left, right)
    except CheckError:
        write_file(ours, as_bytes(with_markers(left, right)))
        raise
    write_file(ours, as_bytes(merged))


def resolve_perf_conflict(
    *, dry_run: bool = False, repo: PathLike = ".", config: PathLike | None = None, offline: bool = False
) -> Edit:
    """Mend the changelog's conflict and stage the file. Raises CheckError, writing nothing, if it has to stay."""
    project = Project(repo, config=config, offline=offline)
    repository, settings = project.repository, project.settings.perf
    if repository.work_tree is None:
        raise InputError("a bare repository has no conflict to mend", hint="Run it in a checkout.")
    unmerged = merging.conflict_stages(repository)
    file = find_changelog(unmerged, settings) or find_changelog(
        [*repository.list_files(repository.resolve("HEAD").sha), *checkout.untracked_files(repository)],
        settings,
    )
    if file is None:
        raise no_changelog(settings)
    stages = {
        stage: as_saved_text(within_limit(data, file), file) for stage, data in unmerged.get(file, {}).items()
    }

    def resolved(data: bytes | None) -> bytes | None:
        crlf = checkout.converts_line_ends(repository, file, data or b"")
        text = as_saved_text(data, file)
        text = text.replace("\r\n", "\n") if crlf else text
        if not stages and not MARKER.search(text):
            return None
        merged = _merged(project, file, *_versions(file, text, stages))
        return as_bytes(merged.replace("\r\n", "\n").replace("\n", "\r\n") if crlf else merged)

    edit = edit_file(checkout.place_in_work_tree(repository, file), resolved, dry_run=dry_run)
    if (stages or edit.changed) and not dry_run:
        merging.mark_resolved(repository, file)
    return edit


def _versions(file: str, text: str, stages: dict[int, str]) -> tuple[str, str, str]:
    """The base, ours and theirs: from the index, else from markers that were staged or committed."""
    if not stages:
        try:
            return sides_of(text)
        except CheckError as error:
            raise _stays(file, error.message) from None
    # Git numbers the base 1, ours 2 and theirs 3.
    if not {2, 3} <= stages.keys():
        raise _stays(file, "one side deleted or moved the file")
    known = {line for version in stages.values() for line in essence(version)}
    has_new_lines = any(line not in known and not MARKER.match(line) for line in essence(text))
    if has_new_lines or _lacks_lines(text, stages):
        hint = (
            f"Finish by hand, or drop those edits with `git checkout --merge -- {file}` and run this again."
        )
        raise CheckError("the conflict stays: the file has been edited since it arose", file=file, hint=hint)
    return stages.get(1, ""), stages[2], stages[3]


def _lacks_lines(text: str, stages: dict[int, str]) -> bool:
    """Whether a side has lost a line that it had, and that the other side did not remove."""
    if essence(text) == essence(stages[2]):
        # So git leaves a file that is marked `-merge`, and so may a person who has dropped the other side.
        log.warning("the file held only HEAD's side of the conflict; the other side's entries are merged in")
        return False
    try:
        _, *sides = sides_of(text)
    except CheckError:
        return True
    return any(
        Counter(essence(stages[own])) - _removed(stages.get(1, ""), stages[other]) - Counter(essence(side))
        for own, other, side in zip((2, 3), (3, 2), sides, strict=True)
    )


def _removed(base: str, side: str) -> Counter[str]:
    """Not the net loss: an entry that was deleted has lines in common with one that was added."""
    matcher = SequenceMatcher(None, old := essence(base), essence(side))
    return Counter(
        line for tag, at, end, _, _ in matcher.get_opcodes() if tag != "equal" for line in old[at:end]
    )


def _merged(project: Project, file: str, base: str, ours: str, theirs: str) -> str:
    repository, default = project.repository, project.default_branch
    head = repository.resolve("HEAD").sha
    # After a merge, git applies its autostash with the merged commit still named.
    merged_in = merging.merged_heads(repository, project.environment)
    incoming = next((sha for sha in merged_in if repository.merge_base(sha, head) != sha), None)
    published = None
    if incoming:
        theirs_is_main = _rank(project, incoming) >= _rank(project, head)
    else:
        onto = merging.rebase_target(repository)
        if source := onto or (default and default.sha):
            published = as_text(checkout.read_versions(repository, [(source, file)]).get((source, file)))
        # A rebase, a pick or a stash lays the branch's work on ours; markers already committed may not.
        theirs_is_main = (
            not onto and _is_published(theirs, ours, published) and not _is_published(ours, theirs, published)
        )
    main, branch = (theirs, ours) if theirs_is_main else (ours, theirs)
    try:
        return merge(base, main, branch, published or None)
    except CheckError as error:
        raise _stays(file, error.message) from None


def _rank(project: Project, sha: str) -> list[bool]:
    """Highest for a commit of the remote's default branch, then for one of the local copy."""
    default = project.default_branch
    copies = [each for each in project.repository.branches if default and each.name == default.name]
    tips = [each for each in copies if each.remote][:1] + [each for each in copies if not each.remote]
    return [project.log.is_on_mainline(sha, tip.sha) for tip in tips]


def _is_published(side: str, other: str, published: str | None) -> bool:
    """Whether the default branch has every entry that this side has and the other lacks."""
    own, theirs, known = ({b.essence for b in split_blocks(text)} for text in (side, other, published or ""))
    return own - theirs <= known


def _stays(file: str, reason: str) -> CheckError:
    return CheckError(f"the conflict stays: {reason}", file=file, hint=_BY_HAND)
