"""Builds real git repositories with invented people and fixed dates."""

import os
import subprocess
from pathlib import Path

import relnotes

ALICE = "Alice Archer <1+alice@users.noreply.github.com>"
BOB = "Bob Baker <bob@example.com>"
CAROL = "Carol Chen <3+carol@users.noreply.github.com>"
BOT = "backporter[bot] <9+backporter[bot]@users.noreply.github.com>"
START = 1_700_000_000


class Repo:
    """Each commit is a minute later than the one before, on whatever branch."""

    def __init__(self, path: Path, *, init=True):
        self.path = path
        self.clock = START
        self._files = 0
        if init:
            path.mkdir(parents=True, exist_ok=True)
            self.git("init", "-q", "-b", "main")

    def git(self, *args, author=ALICE, stdin=None, check=True) -> str:
        name, _, email = author.rstrip(">").partition(" <")
        date = f"{self.clock} +0000"
        identity = {"NAME": name, "EMAIL": email, "DATE": date}
        env = {
            f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()
        }
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(
            ["git", *args], cwd=self.path, env=os.environ | env, input=data, capture_output=True
        )
        assert not (check and done.returncode), done.stderr.decode() + done.stdout.decode()
        return done.stdout.decode(errors="replace").strip()

    def write(self, files: dict) -> None:
        """Write text or bytes into the work tree; None deletes."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, message, files: dict | None = None, *, author=ALICE, tag=None) -> str:
        """With no `files`, adds a source file of its own."""
        if files is None:
            self._files += 1
            files = {f"src/module_{self._files}.py": f"value = {self._files}\n"}
        self.write(files)
        if files:
            self.git("add", "-f", "--", *files)
        return self._record(message, author, tag)

    def _record(self, message, author, tag=None) -> str:
        self.clock += 60
        options = ("-q", "--allow-empty", "--allow-empty-message", "--cleanup=verbatim", "-F", "-")
        self.git("commit", *options, author=author, stdin=message)
        if tag:
            self.tag(tag)
        return self.sha()

    def sha(self, ref="HEAD") -> str:
        return self.git("rev-parse", f"{ref}^{{commit}}")

    def message(self, ref) -> str:
        return self.git("log", "-1", "--format=%B", ref)

    def tag(self, *names, ref="HEAD") -> None:
        for name in names:
            self.git("tag", name, ref)

    def branch(self, name, start="HEAD") -> None:
        """Create a branch and switch to it."""
        self.git("checkout", "-q", "-b", name, start)

    def switch(self, name) -> None:
        self.git("checkout", "-q", name)

    def pick(self, *shas, message=None, x=False, author=ALICE, tag=None) -> str:
        """Cherry-pick commits as one; by default under the first one's message."""
        for sha in shas:
            self.git("cherry-pick", "-n", "-m1", sha)
        trailers = "".join(f"\n\n(cherry picked from commit {sha})" for sha in shas) if x else ""
        return self._record((message or self.message(shas[0])) + trailers, author, tag)

    def revert(self, sha, message=None, *, author=ALICE, tag=None) -> str:
        """Undo a commit; by default under git's own message."""
        self.git("revert", "-n", "-m1", sha)
        subject = self.message(sha).partition("\n")[0]
        return self._record(message or f'Revert "{subject}"\n\nThis reverts commit {sha}.', author, tag)

    def merge(self, branch, message=None, *, author=ALICE, tag=None) -> str:
        self.git("merge", "-q", "--no-ff", "--no-commit", branch)
        return self._record(message or f"Merge branch '{branch}'", author, tag)

    def clone(self, path: Path, *options) -> "Repo":
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "-q", *options, self.path.as_uri(), str(path))
        clone = Repo(path, init=False)
        clone.clock, clone._files = self.clock, self._files
        return clone

    def draft(self, version=None, **options):
        return relnotes.draft(version, repo=self.path, **{"offline": True, **options})

    def notes(self, version=None, **options) -> str:
        return relnotes.render_notes(self.draft(version, **options), repo=self.path)


def fates(release) -> dict:
    """The status of each change, by its id."""
    return {change.id: change.status for change in release.changes}


def change(release, change_id):
    (found,) = [change for change in release.changes if change.id == str(change_id)]
    return found
