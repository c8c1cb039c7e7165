"""On generated histories, the notes must agree with the trees themselves."""

import random
import subprocess
import sys

import pytest

from relnotes.outputs.changelog.releases import changelog_release, map_releases
from relnotes.project.project import Project
from tests.support.repo import ALICE, START


class History:
    """Each feature is one file. Commits are streamed to git, so that many histories stay quick."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.stream, self.mark, self.number = [], 0, 0
        self.tips, self.files = {}, {}
        self.feature_of = {}
        self.landed = {}

    def commit(self, branch, message, *, add=(), remove=(), merge=None):
        self.mark += 1
        text = f"commit refs/heads/{branch}\nmark :{self.mark}\ncommitter {ALICE} {START + self.mark} +0000\n"
        text += f"data {len(message.encode())}\n{message}\n"
        text += f"from :{self.tips[branch]}\n" if branch in self.tips else ""
        text += f"merge :{self.tips[merge]}\n" if merge else ""
        for feature, content in add:
            text += f"M 100644 inline src/f{feature}.py\ndata {len(content)}\n{content}\n"
        text += "".join(f"D src/f{feature}.py\n" for feature in remove)
        self.stream.append(text + "\n")
        self.tips[branch] = self.mark
        kept = {
            feature: content
            for feature, content in self.files.get(branch, {}).items()
            if feature not in remove
        }
        self.files[branch] = kept | dict(add)

    def fork(self, name, start):
        self.tips[name], self.files[name] = self.tips[start], dict(self.files[start])

    def land(self, branch, title, feature, *, content=None):
        """Land a pull request that adds the feature, or with no content removes it."""
        self.number += 1
        self.feature_of[self.number] = feature
        effect = {"add": [(feature, content)]} if content else {"remove": [feature]}
        style = self.random.choice(["squash", "squash", "merge", "staging"])
        if style == "squash":
            self.commit(branch, f"{title} (#{self.number})", **effect)
        else:
            self.fork("topic", branch)
            self.commit("topic", "work" if style == "merge" else f"{title} (#{self.number})", **effect)
            merge = f"Merge pull request #{self.number} from u/topic\n\n{title}"
            self.commit(
                branch, merge if style == "merge" else "Merge branch 'staging'", merge="topic", **effect
            )
        self.landed[branch, feature] = (title, self.number)

    def step(self, branch, other):
        here, there = self.files[branch], self.files.get(other, {})
        action = self.random.choice(["new", "new", "pick", "pick", "revert", "reland"])
        lacking = [
            feature for feature in there if feature not in here and (branch, feature) not in self.landed
        ]
        gone = [feature for (place, feature) in self.landed if place == branch and feature not in here]
        if action == "pick" and lacking:
            feature = self.random.choice(lacking)
            title, number = f"feat: widget{feature}", feature
            if self.random.random() < 0.6 or self.landed.get((other, feature), (0, 0))[1] != feature:
                wrapped = self.random.choice(
                    [f"Backport PR #{number}: {title}", f"{title} (backport #{number})"]
                )
                self.land(branch, wrapped, feature, content=f"adapted {feature}")
            else:
                self.land(
                    branch,
                    self.random.choice([title, f"{title} (#{number})"]),
                    feature,
                    content=there[feature],
                )
        elif action == "revert" and here:
            feature = self.random.choice(sorted(here))
            title, number = self.landed.get((branch, feature)) or (f"feat: widget{feature}", feature)
            self.land(
                branch, self.random.choice([f'Revert "{title} (#{number})"', f'Revert "{title}"']), feature
            )
        elif action == "reland" and gone:
            feature = self.random.choice(gone)
            title, number = self.landed[branch, feature]
            own = f"feat: widget{feature}"
            again = self.random.choice([own, f'Reapply "{own}"', f'Revert "{title} (#{number})"'])
            self.land(
                branch, again, feature, content=self.random.choice([f"v {feature}", f"again {self.number}"])
            )
        else:
            self.land(
                branch, f"feat: widget{self.number + 1}", self.number + 1, content=f"v {self.number + 1}"
            )

    def tag(self, name, branch):
        self.stream.append(f"reset refs/tags/{name}\nfrom :{self.tips[branch]}\n\n")


def generate(repo, seed):
    history = History(seed)
    history.commit("main", "start")
    for _ in range(3):
        history.step("main", None)
    history.tag("v1.0.0", "main")
    # If what was already gone came back on both lines, rewritten and unmarked, only a title would link the two.
    history.landed = {key: value for key, value in history.landed.items() if key[1] in history.files["main"]}
    history.fork("release/1.0", "main")
    for _ in range(history.random.randint(5, 25)):
        history.step(*history.random.choice([("main", "release/1.0"), ("release/1.0", "main")]))
    history.commit("release/1.0", "chore: bump version to 1.0.1")
    history.tag("v1.0.1", "release/1.0")
    history.commit("main", "chore: bump version to 1.1.0")
    history.tag("v1.1.0", "main")
    stream = "".join(history.stream).encode()
    subprocess.run(["git", "fast-import", "--quiet", "--force"], input=stream, cwd=repo.path, check=True)
    return history


def all_releases(project, **options):
    return map_releases(project, lambda release: release, **options)


def features(repo, ref):
    return {int(name[5:-3]) for name in repo.git("ls-tree", "-r", "--name-only", ref).split()}


def check(repo, seed):
    history = generate(repo, seed)
    for version, previous, branch in (("v1.0.1", "v1.0.0", "release/1.0"), ("v1.1.0", "v1.0.1", "main")):
        release = repo.draft(version)
        in_range = repo.git("rev-list", f"{previous}..{version}").split()
        assert sorted(sha for change in release.changes for sha in change.commits) == sorted(in_range)
        assert all(change.reason for change in release.changes)

        listed = [change for change in release.changes if change.status == "listed"]
        added = [history.feature_of[change.number] for change in listed if change.category != "revert"]
        removed = [history.feature_of[change.number] for change in listed if change.category == "revert"]
        # What only the baseline's branch did has no commit in this range to announce it.
        touched = {feature for place, feature in history.landed if place == branch}
        touched &= {history.feature_of[change.number] for change in release.changes if change.number}
        new, old = features(repo, version), features(repo, previous)
        assert (sorted(added), sorted(removed)) == (
            sorted((new - old) & touched),
            sorted((old - new) & touched),
        )


@pytest.mark.parametrize("seed", range(40))
def test_the_listed_changes_are_the_difference_between_the_trees(repo, seed):
    check(repo, seed)


@pytest.mark.parametrize("seed", range(5))
def test_one_pass_over_the_history_agrees_with_each_release_alone(repo, seed):
    generate(repo, seed)
    together = list(all_releases(Project(repo.path, offline=True)))
    assert [release.version for release in together] == ["v1.1.0", "v1.0.1", "v1.0.0"]
    for release in together:
        alone = changelog_release(Project(repo.path, offline=True), release.version)
        assert (release.previous, release.changes) == (alone.previous, alone.changes)


def test_a_path_filter_applies_to_every_release(repo):
    repo.commit("feat: a (#1)", {"a/x": "1"})
    repo.commit("feat: b (#2)", {"b/x": "1"}, tag="v1.0.0")
    (release,) = all_releases(Project(repo.path, offline=True), paths=["a"])
    assert [change.number for change in release.changes] == [1]


@pytest.mark.skipif(sys.platform != "linux", reason="work is forked only on Linux")
def test_releases_read_in_several_processes_are_the_same(repo):
    generate(repo, 7)
    program = (
        "from relnotes.project import project; from relnotes.outputs.changelog import releases as r\n"
        "read = lambda: r.map_releases(project.Project(offline=True), repr)\n"
        "alone = read(); r._COMMITS_PER_PROCESS = 1; print(len(alone), alone == read())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=repo.path) == b"3 True\n"
