"""A git repository's refs and files."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from relnotes.errors import GitError, InputError
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.text import decode_loosely
from relnotes.git.in_a_job import named_checkout
from relnotes.git.objects import Objects
from relnotes.git.process import Git, failure
from relnotes.limits import MAX_CHANGELOG_BYTES
from relnotes.model.history import Point

_TAGGER_TIME = re.compile(rb"^tagger .*> ([0-9]+)", re.MULTILINE)
_COMMITTER_TIME = re.compile(rb"^committer .* (-?\d+) [-+]?\d+$", re.MULTILINE)
_UNFIT_FOR_A_REF = re.compile(r"^-|^$|[\x00-\x1f]")
# A fork's `origin` lags behind the project's own repository.
_PREFERRED_REMOTES = ("upstream", "origin")
_TAG_PATTERN_CHARS = 2
_WHERE = (
    "rev-parse",
    "--absolute-git-dir",
    "--is-shallow-repository",
    "--is-inside-work-tree",
    "--show-cdup",
)
_PROMISOR = lazy_pattern(r"remote\..*\.promisor|extensions\.partialclone")


class Branch(NamedTuple):
    name: str
    """Without the remote."""
    ref: str
    sha: str
    remote: str | None

    @property
    def short_ref(self) -> str:
        """As a person types it: `main`, or `origin/main`."""
        return f"{self.remote}/{self.name}" if self.remote else self.name


class TreeFile(NamedTuple):
    mode: str
    oid: str

    @property
    def is_submodule(self) -> bool:
        return self.mode == "160000"

    @property
    def is_link(self) -> bool:
        return self.mode == "120000"


class Repository:
    def __init__(self, folder: Path, *, offline: bool = False) -> None:
        if not folder.is_dir():
            raise InputError(f"there is no folder '{folder}'")
        status, output, errors = Git(folder, offline=offline).attempt(*_WHERE)
        variables = named_checkout(folder, os.environ) if status and "safe.directory" in errors else {}
        if variables:
            status, output, errors = Git(folder, offline=offline, variables=variables).attempt(*_WHERE)
        if status and "not a git repository" in errors:
            raise InputError(
                f"'{folder.resolve()}' is not in a git repository",
                hint="Run this in a clone, or name one with -C.",
            )
        if status:
            raise GitError(f"git cannot open '{folder}': {errors.removeprefix('fatal: ')}")
        git_dir, shallow, in_work_tree, *up = output.decode(errors="surrogateescape").split("\n")
        self.git_dir = Path(git_dir)
        self.is_shallow = shallow == "true"
        self.work_tree = (folder.resolve() / up[0]).resolve() if in_work_tree == "true" else None
        self.offline = offline
        self._tag_points: dict[str, Point] = {}
        self.git = Git(self.work_tree or self.git_dir, offline=offline, variables=variables)
        self.objects = Objects(self.git, lambda: self.is_partial)
        if offline and not self.work_tree and self._cannot_read("HEAD", ".mailmap"):
            self.git = Git(self.git_dir, offline=offline, settings=["mailmap.blob="])

    def require_history(self) -> None:
        if self.is_shallow:
            raise InputError(
                "this is a shallow clone, so what a release holds cannot be worked out",
                hint="Run `git fetch --unshallow --tags`. In GitHub Actions, give actions/checkout `fetch-depth: 0`.",
            )

    @cached_property
    def _config(self) -> list[tuple[str, str]]:
        items = decode_loosely(self.git.run("config", "--list", "-z")).split("\0")
        return [(key, value) for key, _, value in (item.partition("\n") for item in items)]

    @cached_property
    def remotes(self) -> dict[str, str]:
        """Each remote's URL, the project's own first."""
        urls = {
            key[7:-4]: url for key, url in reversed(self._config) if re.fullmatch(r"remote\..+\.url", key)
        }
        return {name: urls[name] for name in sorted(urls, key=_remote_rank)}

    def rewritten(self, url: str) -> str:
        """The URL that git would fetch from, after `insteadOf`."""
        rules = [(old, key[4:-10]) for key, old in self._config if re.fullmatch(r"url\..+\.insteadof", key)]
        fitting = (rule for rule in rules if url.startswith(rule[0]))
        old, new = max(fitting, key=lambda rule: len(rule[0]), default=("", ""))
        return new + url.removeprefix(old)

    @property
    def is_sparse(self) -> bool:
        return dict(self._config).get("core.sparsecheckout") == "true"

    @property
    def is_partial(self) -> bool:
        return any(_PROMISOR.fullmatch(key) for key, _ in self._config)

    @cached_property
    def tag_names(self) -> list[str]:
        return self.git.lines("for-each-ref", "--format=%(refname:strip=2)", "refs/tags")

    @cached_property
    def _branch_rows(self) -> list[list[str]]:
        columns = "--format=%(refname)%00%(objectname)%00%(symref)%00%(HEAD)"
        return [
            row.split("\0") for row in self.git.lines("for-each-ref", columns, "refs/heads", "refs/remotes")
        ]

    @cached_property
    def branches(self) -> list[Branch]:
        """Local branches, then each remote's."""
        found = [_branch(ref, sha) for ref, sha, target, _ in self._branch_rows if not target]
        return sorted(found, key=lambda branch: _remote_rank(branch.remote) if branch.remote else (-1, ""))

    @property
    def current_branch(self) -> str | None:
        return next((_branch(ref, sha).name for ref, sha, _, head in self._branch_rows if head == "*"), None)

    @property
    def remote_default_branches(self) -> list[str]:
        heads = [_branch(target, sha) for _, sha, target, _ in self._branch_rows if target]
        return [head.name for head in sorted(heads, key=lambda head: _remote_rank(head.remote or ""))]

    def branch_named(self, ref: str) -> str | None:
        """The name, without its remote, of the branch that a ref spells."""
        return self._branch_spellings.get(ref)

    @cached_property
    def _branch_spellings(self) -> dict[str, str]:
        return {ref: b.name for b in reversed(self.branches) for ref in (b.name, b.ref, b.short_ref)}

    def branch_tip(self, name: str) -> Branch | None:
        """The branch, local or remote. A copy that is merely behind another is passed over."""
        copies = [branch for branch in self.branches if branch.name == name]
        shas = {copy.sha for copy in copies}
        if len(shas) > 1:
            shas = set(self.git.lines("merge-base", "--independent", *sorted(shas)))
        return next((copy for copy in copies if copy.sha in shas), None)

    def branches_holding(self, sha: str, names: Iterable[str]) -> set[str]:
        wanted = set(names)
        at_tip = {branch.name for branch in self.branches if branch.name in wanted and branch.sha == sha}
        if at_tip == wanted:
            return at_tip
        by_ref = {branch.ref: branch.name for branch in self.branches if branch.name in wanted}
        if not by_ref:
            return set()
        refs = self.git.lines("for-each-ref", "--format=%(refname)", f"--contains={sha}", *by_ref)
        return {by_ref[ref] for ref in refs if ref in by_ref}

    def tags_holding(self, shas: Iterable[str], names: Iterable[str]) -> set[str]:
        """Those of the named tags that reach any of the commits."""
        wanted = set(names)
        # Naming the tags spares a walk for each of the other families' thousands.
        patterns = sorted({f"refs/tags/{name[:_TAG_PATTERN_CHARS]}*" for name in wanted})
        contains = [f"--contains={sha}" for sha in shas]
        patterns += [f"{pattern}/**" for pattern in patterns]
        return wanted.intersection(
            self.git.lines("for-each-ref", "--format=%(refname:strip=2)", *contains, *patterns)
        )

    def find(self, ref: str) -> Point | None:
        """The commit that a user's ref names. A branch that only a remote has is found too."""
        if _UNFIT_FOR_A_REF.search(ref):
            raise InputError(f"{ref!r} is not a valid ref", hint="Give a tag, a branch or a commit.")
        try:
            if point := self._points({ref: ref}).get(ref):
                return point
        except GitError:
            # Git dies, rather than answering "missing", on an upstream or a reflog entry that is not there.
            if "@{" not in ref:
                raise
        branch = self.branch_tip(ref)
        return self._points({ref: branch.sha}).get(ref) if branch else None

    def resolve(self, ref: str) -> Point:
        if point := self.find(ref):
            return point
        if ref == "HEAD":
            raise InputError("the current branch has no commits yet")
        from difflib import get_close_matches

        alike = [name for name in self.tag_names if name[:1] == ref[:1] or name[1:2] == ref[:1]][:5000]
        near = get_close_matches(ref, {*alike, *(branch.name for branch in self.branches)})
        hint = f"Near it: {', '.join(near)}." if near else "If it is on the remote, run `git fetch --tags`."
        raise InputError(f"'{ref}' is not a tag, a branch or a commit of this repository", hint=hint)

    def sha_of(self, ref: str) -> str:
        """Like `resolve`, with no call to git for a branch's full ref."""
        return (
            next((branch.sha for branch in self.branches if branch.ref == ref), None) or self.resolve(ref).sha
        )

    def tag_points(self, names: Iterable[str]) -> dict[str, Point]:
        """The commit of each tag, however the tag is wrapped. A tag of a tree or a blob is left out."""
        names = list(names)
        self._tag_points |= self._points(
            {name: f"refs/tags/{name}" for name in names if name not in self._tag_points}
        )
        return {name: self._tag_points[name] for name in names if name in self._tag_points}

    def tag_times(self, names: Sequence[str]) -> dict[str, int]:
        """When each annotated tag was made."""
        objects = zip(names, self.objects.named([f"refs/tags/{name}" for name in names]), strict=True)
        times = {
            name: _TAGGER_TIME.search(found.data.partition(b"\n\n")[0]) for name, found in objects if found
        }
        return {name: int(time[1]) for name, time in times.items() if time}

    def _points(self, refs: dict[str, str]) -> dict[str, Point]:
        points = {}
        for name, found in zip(
            refs, self.objects.named([f"{ref}^{{commit}}" for ref in refs.values()]), strict=True
        ):
            if found:
                time = _COMMITTER_TIME.search(found.data)
                points[name] = Point(name, found.oid, int(time[1]) if time else 0)
        return points

    def merge_base(self, one: str, *others: str) -> str | None:
        """Of `one` and a commit that would have all the `others` as parents."""
        status, output, errors = self.git.attempt("merge-base", "--end-of-options", one, *others)
        if status > 1:
            raise failure(["merge-base"], errors)
        return output.decode().strip() or None

    def list_files(self, sha: str, *paths: str) -> dict[str, TreeFile]:
        """The files of a commit, or those at or under `paths`."""
        output = self.git.run("ls-tree", "-r", "-z", "--full-tree", sha, "--", *paths)
        files = {}
        for row in output.split(b"\0")[:-1]:
            about, _, path = row.partition(b"\t")
            mode, _, oid = about.decode().split()
            files[decode_loosely(path)] = TreeFile(mode, oid)
        return files

    def diff_settings(self, paths: Iterable[str]) -> bytes:
        """What git's patches of these files depend on, beside their content."""
        listed = "".join(f"{path}\0" for path in sorted(paths)).encode(errors="replace")
        config = [each for each in self._config if each[0].startswith(("diff.", "core.bigfile"))]
        return self.git.run("check-attr", "-z", "--stdin", "diff", stdin=listed) + repr(config).encode()

    def read_file(self, sha: str, path: str) -> bytes | None:
        """A file of a commit; None if the commit has no such file."""
        file = self.list_files(sha, path).get(path)
        if file is None or file.is_submodule:
            return None
        data = self.objects.blobs([file.oid], limit=MAX_CHANGELOG_BYTES).get(file.oid)
        if data is None:
            raise GitError(
                f"cannot read {path} at {sha[:12]}",
                hint="This partial clone lacks it, and cannot fetch it now.",
            )
        return data

    def _cannot_read(self, ref: str, path: str) -> bool:
        if not self.is_partial or not self.find(ref):
            return False
        try:
            self.read_file(ref, path)
        except GitError:
            return True
        return False


def _branch(ref: str, sha: str) -> Branch:
    if ref.startswith("refs/heads/"):
        return Branch(ref.removeprefix("refs/heads/"), ref, sha, None)
    remote, _, name = ref.removeprefix("refs/remotes/").partition("/")
    return Branch(name, ref, sha, remote)


def _remote_rank(name: str) -> tuple[int, str]:
    return (_PREFERRED_REMOTES.index(name) if name in _PREFERRED_REMOTES else len(_PREFERRED_REMOTES), name)
