"""Spellings of tags, prefixes that change, and the branch that a tag was made on."""

import pytest

from tests.history.test_ranges import codes, ids


def tag_each(repo, *tags):
    for number, tag in enumerate(tags, 1):
        repo.commit(f"fix: leak {number} (#{number})", tag=tag)


@pytest.mark.parametrize("final", ["RELEASE", "Final", "GA"])
def test_mavens_words(repo, final):
    tags = [f"v2.2.0.{final}", "v2.3.0.Beta1", "v2.3.0.M1", "v2.3.0.RC1", "v2.3.0.CR2", f"v2.3.0.{final}"]
    tag_each(repo, *tags)
    assert [repo.draft(tag).previous for tag in tags[1:-1]] == tags[:-2]
    release = repo.draft("2.3.0")
    assert (release.version, release.kind, release.previous) == (tags[-1], "minor", tags[0])


@pytest.mark.parametrize(
    "tags",
    [
        ["v1.2.3", "v1.2.3+hotfix.9", "v1.2.3+hotfix.10", "1.3.0"],
        *([f"core{mark}1.0.0", f"core{mark}1.1.0"] for mark in ("==", "+", ".", ".v", "#")),
        ["v1.1.0", "kestrel-v1.2.0", "kestrel-v1.3.0"],
        ["kestrel-1.1.0", "v1.2.0"],
        ["release-1.1.0", "v1.2.0", "kestrel@2.0.0"],
        ["gull_1.1.0", "gull@3.0.0"],
    ],
)
def test_each_starts_at_the_one_before(repo, tags):
    repo.git("remote", "add", "origin", "https://github.example/acme/kestrel.git")
    tag_each(repo, *tags)
    assert [repo.draft(tag).previous for tag in tags] == [None, *tags[:-1]]
    assert repo.draft().previous == tags[-1]


def test_builds_of_one_commit_are_one_release(repo):
    tag_each(repo, "v1.0.0", "v1.1.0+cpu")
    repo.tag("v1.1.0+gpu")
    assert [repo.draft(tag).previous for tag in ("v1.1.0+gpu", "1.1.0")] == ["v1.0.0", "v1.0.0"]


def test_a_new_prefix_is_followed_with_no_remote_and_names_the_next_version(repo):
    tag_each(repo, "v1.1.0", "kestrel-v1.2.0")
    release = repo.draft("1.3.0")
    assert (release.version, release.previous) == ("kestrel-v1.3.0", "kestrel-v1.2.0")
    assert ids(repo.draft("kestrel-v1.2.0")) == ["2"]


def test_a_prefix_that_may_be_a_new_name_warns(repo):
    tag_each(repo, "gull-1.1.0", "kestrel-1.2.0")
    release = repo.draft("kestrel-1.2.0")
    assert (release.previous, codes(release)) == (None, ["new-tag-family"])
    assert "--from gull-1.1.0" in release.warnings[0].message


def test_the_changelog_and_known_issues_cross_a_changed_prefix(repo, run):
    tag_each(repo, "v1.1.0", "kestrel-v1.2.0")
    repo.write({".relnotes/known-issues.yaml": "issues:\n  - {id: drip, title: It drips, since: v1.1.0}\n"})
    assert [issue.status for issue in repo.draft("kestrel-v1.2.0").known_issues] == ["carried"]
    for _ in range(2):
        run("changelog", "--all", "-C", repo.path, "--offline")
    headings = [line.split()[1] for line in (repo.path / "CHANGELOG.md").open() if line.startswith("## ")]
    assert [heading.strip("[]") for heading in headings] == ["1.2.0", "1.1.0"]


@pytest.mark.parametrize("prefix", ["données-v", "r&d-v", "sdk(go)-v", "core=="])
def test_a_prefix_with_marks_is_written_to_the_changelog_once(repo, run, prefix):
    repo.commit("start", tag="v7.0.0")
    tag_each(repo, f"{prefix}1.0.0", f"{prefix}1.0.1")
    texts = []
    for _ in range(2):
        assert run("changelog", f"{prefix}1.0.1", "-C", repo.path, "--offline").exit_code == 0
        texts.append((repo.path / "CHANGELOG.md").read_text("utf-8"))
    assert texts[0] == texts[1]
    assert texts[0].count("\n## ") == 1


@pytest.mark.parametrize("branch", ["release/1.0", "stable", "urgent-fix"])
def test_a_later_merge_does_not_change_the_base_branch(repo, branch):
    repo.commit("start", tag="v1.0.0")
    repo.branch(branch)
    repo.commit("fix: a (#1)", tag="v1.0.1")
    repo.switch("main")
    repo.commit("feat: b (#2)")
    assert repo.draft("v1.0.1").base_branch == branch
    repo.merge(branch)
    assert repo.draft("v1.0.1").base_branch == branch
    repo.git("branch", "-d", branch)
    assert repo.draft("v1.0.1").base_branch == ("main" if branch == "urgent-fix" else branch)


def test_a_branch_that_takes_main_later_is_not_the_base(repo):
    repo.commit("start", tag="v1.0.0")
    repo.branch("1.x")
    repo.commit("fix: a (#1)")
    repo.switch("main")
    repo.commit("feat: b (#2)", tag="v1.1.0")
    repo.git("branch", "release/1")
    repo.switch("1.x")
    repo.merge("main")
    assert repo.draft("v1.1.0").base_branch == "main"


@pytest.mark.parametrize("branch", ["release/1.3.1", "release/1.3"])
def test_a_baseline_off_its_branch_offers_a_better_one(repo, branch):
    repo.commit("start", tag="v1.3.0")
    repo.commit("feat: later (#1)")
    fix = repo.commit("fix: a (#2)", tag="v1.3.1")
    repo.branch(branch, "v1.3.0")
    repo.commit("ci: only here (#3)")
    repo.pick(fix, message="fix: a (#2) (#4)")
    if branch == "release/1.3.1":
        repo.branch("release/1.3.2")
    repo.commit("fix: b (#5)", tag="v1.3.2")
    (warning,) = repo.draft("v1.3.2").warnings
    assert warning.code == "baseline-off-branch"
    assert ids(repo.draft("v1.3.2", from_ref=warning.message.split()[-1])) == ["5"]


def test_a_lines_branch_that_was_left_behind_is_passed_over(repo):
    repo.commit("start", tag="v0.7.0")
    repo.git("branch", "0.7.x")
    tag_each(repo, "v0.7.1", "v0.7.2", "v0.7.3")
    repo.commit("fix: next (#9)")
    assert (codes(repo.draft("v0.7.3")), ids(repo.draft("v0.7.4"))) == ([], ["9"])


def test_a_remote_branch_as_the_baseline_is_named_as_readers_know_it(repo, tmp_path):
    repo.commit("start", tag="v1.3.0")
    repo.git("branch", "release/1.3.1")
    repo.commit("fix: a slip (#24) (#84)", tag="v1.3.2")
    notes = repo.clone(tmp_path / "clone").notes("v1.3.2", from_ref="origin/release/1.3.1")
    assert "on top of release/1.3.1," in notes
    assert (notes.count("#24"), notes.count("#84")) == (1, 1)


def test_a_stray_spelling_takes_no_tags_from_the_others(repo):
    tag_each(repo, "v.0.6.5", "v0.7.0", "v0.7.1")
    release = repo.draft("v0.7.1")
    assert (release.tagged, release.previous, repo.draft("v0.7.0").previous) == (True, "v0.7.0", "v.0.6.5")


def test_one_mistyped_tag_does_not_take_the_others_into_its_family(repo):
    for tag in ("v.0.9.1", "v1.0.0", "v1.1.0rc1", "v1.1.0"):
        repo.commit(f"fix: before {tag}", tag=tag)
    release = repo.draft("v1.1.0")
    assert (release.tagged, release.previous) == (True, "v1.0.0")
