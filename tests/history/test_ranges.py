"""Which commits a release holds, and what it is compared with."""

import pytest

from relnotes import InputError
from tests.support.repo import Repo, fates


def ids(release):
    return [change.id for change in release.changes]


def codes(release):
    return [warning.code for warning in release.warnings]


def test_a_branch_written_before_a_tag_and_merged_after_is_in_the_later_release(repo):
    repo.commit("start")
    repo.branch("topic")
    repo.commit("feat: early work (#1)")
    repo.switch("main")
    repo.commit("fix: last one (#2)", tag="v1.0.0")
    repo.merge("topic", tag="v1.1.0")
    assert "1" not in ids(repo.draft("v1.0.0"))
    assert ids(repo.draft("v1.1.0")) == ["1"]


def test_unreleased_starts_from_the_highest_release_not_the_latest(repo):
    repo.commit("a (#1)", tag="v1.0.0")
    repo.commit("b (#2)", tag="v2.0.0")
    repo.commit("c (#3)")
    repo.branch("release/1.0", "v1.0.0")
    repo.commit("p (#4)", tag="v1.0.1")
    repo.commit("q (#5)")
    on_branch = repo.draft()
    assert (on_branch.previous, ids(on_branch), on_branch.base_branch) == ("v1.0.1", ["5"], "release/1.0")
    repo.git("checkout", "-q", "--detach")
    assert repo.draft().previous == "v1.0.1"
    repo.switch("main")
    release = repo.draft()
    assert (release.kind, release.previous, ids(release)) == ("unreleased", "v2.0.0", ["3"])
    assert repo.draft(to_ref="release/1.0").previous == "v1.0.1"


def test_a_patch_cut_on_a_side_branch_hides_nothing_from_the_next_minor(repo):
    repo.commit("start", tag="v1.22.0")
    for number in range(1, 5):
        repo.commit(f"change {number} (#{number})")
    repo.branch("side", "v1.22.0")
    repo.commit("hot fix (#9)", tag="v1.22.1")
    repo.switch("main")
    repo.commit("change 5 (#5)")
    repo.commit("change 6 (#6)", tag="v1.23.0")
    release = repo.draft("v1.23.0")
    assert release.previous == "v1.22.1"
    assert fates(release) == dict.fromkeys("123456", "listed")


def test_a_final_release_holds_its_candidates(repo):
    repo.commit("start", tag="v1.0.0")
    repo.commit("a (#1)", tag="v1.1.0rc9")
    repo.commit("b (#2)", tag="v1.1.0rc10")
    repo.tag("v1.1.0")
    candidate, final = repo.draft("v1.1.0rc10"), repo.draft("v1.1.0")
    assert (candidate.kind, candidate.previous, ids(candidate)) == ("prerelease", "v1.1.0rc9", ["2"])
    assert (final.version, final.kind, ids(final)) == ("v1.1.0", "minor", ["1", "2"])
    assert repo.notes("v1.1.0").startswith("# v1.1.0\n")


def test_every_kind_of_tag_gives_the_same_notes(repo):
    repo.commit("start", tag="v1.0.0")
    repo.commit("feat: a (#1)", tag="v1.1.0")
    lightweight = repo.notes("v1.1.0")
    repo.clock += 10**6
    for name in ("v1.0.0", "v1.1.0"):
        repo.git("tag", "-f", "-a", "-m", "note", name, name)
    annotated = repo.notes("v1.1.0")
    repo.git("tag", "-f", "-a", "-m", "outer", "v1.1.0", "v1.1.0")
    assert lightweight == annotated == repo.notes("v1.1.0")


@pytest.mark.parametrize("glob", ["a/**", "a", "a/", "./a", "**/x.py", "{a,c}/*"])
def test_a_path_filter_keeps_changes_though_the_tagged_commit_is_outside_it(repo, glob):
    repo.commit("start", tag="v1.0.0")
    repo.commit("x (#1)", {"a/x.py": "x"})
    repo.commit("y (#2)", {"b/a/y.py": "y"}, tag="v1.1.0")
    assert ids(repo.draft("v1.1.0", paths=[glob])) == ["1"]


def test_a_path_filter_that_matches_nothing_warns(repo):
    repo.commit("start", tag="v1.0.0")
    assert codes(repo.draft("v1.0.0", paths=["srcc"])) == ["no-path-match"]


@pytest.mark.parametrize(
    "branch", ["release/1.3.1", "release/1.3", "1.3.x", "r1.3.0", "release-1.3", "stable/v1.3"]
)
def test_an_untagged_version_ends_at_its_release_branch(repo, tmp_path, run, branch):
    repo.commit("start", tag="v1.3.0")
    repo.branch(branch)
    repo.commit("fix: on the branch (#2)")
    repo.switch("main")
    repo.commit("feat: on main (#1)", tag="v1.4.0")
    for where in (repo, repo.clone(tmp_path / "clone")):
        release = where.draft("1.3.1")
        assert (release.version, release.previous, release.base_branch) == ("v1.3.1", "v1.3.0", branch)
        assert ids(release) == ["2"]
    said = run("draft", "v1.3.1", "-C", repo.path, "--offline").stderr
    assert f"ends at {branch}; the baseline is v1.3.0" in said


def test_a_stale_local_branch_gives_way_to_its_remote(repo, tmp_path):
    repo.commit("start", tag="v1.3.0")
    repo.branch("release/1.3")
    repo.commit("fix: late (#2)")
    repo.switch("main")
    clone = repo.clone(tmp_path / "clone")
    clone.git("branch", "release/1.3", "v1.3.0")
    assert ids(clone.draft("v1.3.1")) == ["2"]


def test_an_untagged_patch_with_no_branch_ends_at_head_and_warns_of_a_later_line(repo):
    repo.commit("start", tag="v1.3.0")
    repo.commit("fix: a (#1)")
    assert (ids(repo.draft("v1.3.1")), codes(repo.draft("v1.3.1"))) == (["1"], [])
    repo.tag("v1.4.0")
    assert codes(repo.draft("v1.3.1")) == ["no-release-branch"]


def test_old_notes_do_not_change_when_a_later_patch_ships(repo):
    repo.commit("start", tag="v1.0.0")
    fix = repo.commit("fix: a (#1)", tag="v1.1.0")
    before = repo.notes("v1.1.0")
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(fix, tag="v1.0.1")
    repo.switch("main")
    assert repo.notes("v1.1.0") == before


def test_an_ancestor_is_the_baseline_whatever_its_date(repo):
    repo.commit("start", tag="v1.0.0")
    repo.clock += 10**7
    repo.commit("a (#1)", tag="v1.1.0")
    repo.clock -= 10**6
    repo.commit("b (#2)", tag="v1.2.0")
    assert repo.draft("v1.2.0").previous == "v1.1.0"


def test_tag_families_are_kept_apart(repo):
    repo.commit("start")
    repo.tag("core-1.0", "@acme/ui@2.0.0", "tools/v0.1.0")
    repo.commit("a (#1)")
    repo.tag("core-1.0.5", "@acme/ui@2.1.0")
    repo.commit("b (#2)")
    repo.tag("core-1.1", "tools/v0.2.0")
    assert repo.draft("@acme/ui@2.1.0").previous == "@acme/ui@2.0.0"
    assert ids(repo.draft("tools/0.2.0")) == ["1", "2"]
    assert repo.draft("1.1.0").version == "core-1.1"
    repo.write({".relnotes/config.yaml": "tag_prefix: tools/v\n"})
    assert repo.draft("0.2.0").version == "tools/v0.2.0"
    assert codes(repo.draft("coer-1.2")) == ["new-tag-family"]


def test_from_and_to_take_any_ref(repo):
    first = repo.commit("a (#1)", tag="v1.0.0")
    second = repo.commit("b (#2)")
    repo.commit("c (#3)", tag="v1.1.0")
    assert ids(repo.draft(from_ref=first, to_ref=second)) == ["2"]
    assert ids(repo.draft("v1.1.0", from_ref="HEAD~1")) == ["3"]
    release = repo.draft(from_ref="1.0.0", to_ref="1.1.0")
    assert (release.version, release.previous) == ("v1.1.0", "v1.0.0")


def test_a_tag_off_its_release_branch_warns(repo):
    repo.commit("start", tag="v1.3.0")
    repo.git("branch", "release/1.3.1")
    repo.commit("feat: on main (#1)", tag="v1.3.1")
    release = repo.draft("v1.3.1")
    assert (codes(release), release.base_branch) == (["tag-off-branch"], "main")
    repo.write({".relnotes/config.yaml": "ignore_warnings: [tag-off-branch]\n"})
    assert codes(repo.draft("v1.3.1")) == []


def test_a_tag_wins_over_a_branch_of_the_same_name(repo):
    repo.commit("start", tag="v1.0.0")
    repo.commit("a (#1)", tag="v1.1.0")
    repo.commit("b (#2)")
    repo.git("branch", "v1.1.0")
    assert ids(repo.draft("v1.1.0")) == ["1"]


def test_with_no_tag_it_is_a_first_release(repo):
    repo.commit("feat: a (#1)")
    assert (repo.draft().previous, ids(repo.draft())) == (None, ["1"])
    assert "v0.1.0 is the first release" in repo.notes("v0.1.0")


def test_an_empty_range_says_so(repo):
    repo.commit("a", tag="v1.0.0")
    repo.tag("v1.0.1")
    assert "no changes" in repo.notes("v1.0.1")
    assert "no changes" in repo.notes()


@pytest.mark.parametrize("version", ["v1.1.1", "v0.5.0", "v1.1.O", "nightly"])
def test_an_unknown_tag_lists_near_ones(repo, version):
    repo.commit("a", tag="v1.1.0")
    repo.commit("b", tag="v1.1.2")
    with pytest.raises(InputError, match=r"Near tags: .*v1\.1\.2"):
        repo.draft(version)


def test_a_shallow_clone_names_the_command_that_fetches_history(repo, tmp_path, run):
    repo.commit("a", tag="v1.0.0")
    repo.commit("b", tag="v1.1.0")
    result = run("draft", "v1.1.0", "--offline", "-C", repo.clone(tmp_path / "shallow", "--depth=1").path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "git fetch --unshallow --tags" in result.stderr


def test_every_kind_of_checkout_gives_the_same_changes(repo, tmp_path):
    repo.commit(
        "start", {".relnotes/config.yaml": "project: Gull\n", ".mailmap": "", "a/b.py": ""}, tag="v1.0.0"
    )
    repo.commit("Describe it (#1)", {"docs/a.md": "a"}, tag="v1.1.0")
    repo.git("worktree", "add", "-q", "--detach", str(tmp_path / "linked"))
    places = [
        Repo(repo.path / "a", init=False),
        Repo(tmp_path / "linked", init=False),
        repo.clone(tmp_path / "bare.git", "--bare"),
        repo.clone(tmp_path / "partial", "--filter=blob:none"),
    ]
    for place in places:
        assert place.notes("v1.1.0") == repo.notes("v1.1.0")
    assert "Gull" in repo.notes("v1.1.0")


@pytest.mark.parametrize(
    ("wanted", "code"), [("blob:none", "unreadable-patches"), ("tree:0", "unreadable-paths")]
)
def test_offline_a_partial_clone_fetches_nothing_and_warns(repo, tmp_path, wanted, code):
    repo.commit("start", {"a.py": "1\n", ".mailmap": "# none\n"}, tag="v1.0.0")
    fix = repo.commit("fix: a (#1)", {"a.py": "2\n"})
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(fix, message="fix: a (#1) (#2)", tag="v1.0.1")
    repo.switch("main")
    clone = repo.clone(tmp_path / "partial.git", "--bare", f"--filter={wanted}")
    objects = clone.git("count-objects", "-v")
    release = clone.draft("v1.0.1")
    assert ids(release) == ["1"]
    assert code in codes(release)
    assert clone.git("count-objects", "-v") == objects


def test_git_flow_tags_the_merge_and_leaves_its_branch_behind(repo):
    repo.commit("start", tag="v1.0.0")
    repo.branch("release/1.1.0")
    repo.commit("fix: a (#2)")
    repo.switch("main")
    repo.merge("release/1.1.0", tag="v1.1.0")
    repo.commit("fix: b (#3)")
    assert codes(repo.draft("v1.1.0")) == []
    assert (repo.draft("v1.1.1").previous, ids(repo.draft("v1.1.1"))) == ("v1.1.0", ["3"])


def test_an_untagged_version_does_not_end_at_a_major_branch_that_was_left_behind(repo):
    repo.commit("start", tag="v1.0.0")
    repo.git("branch", "1.x")
    repo.commit("feat: a (#2)", tag="v1.1.0")
    repo.commit("feat: b (#3)")
    assert ids(repo.draft("v1.2.0")) == ["3"]


def test_swapped_ends_and_tags_that_are_no_versions_warn(repo):
    repo.commit("a", tag="build-7")
    repo.commit("b")
    assert codes(repo.draft(from_ref="HEAD", to_ref="build-7")) == ["empty-range"]
    assert codes(repo.draft()) == ["no-version-tags"]


def test_a_patch_that_the_next_commit_would_make_the_baseline_draws_a_warning(repo):
    def drafted(**options):
        release = repo.draft("v1.1.0", **options)
        return release.previous, [warning.code for warning in release.warnings]

    repo.commit("Start", tag="v1.0.0")
    fix = repo.commit("fix: a leak (#2)")
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(fix, tag="v1.0.1")
    repo.switch("main")
    assert drafted() == ("v1.0.0", ["newer-release"])
    assert drafted(from_ref="v1.0.1") == ("v1.0.1", [])
    repo.commit("chore: bump version to 1.1.0")
    assert drafted() == ("v1.0.1", [])
