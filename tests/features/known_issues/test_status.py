import pytest

import relnotes
from relnotes.features.known_issues.reports import issue_history


def codes(release):
    return [warning.code for warning in release.warnings]


@pytest.fixture
def started(repo):
    repo.commit("feat: transfers (#1)", {"src/transfer.py": "wait = 0\n"}, tag="v1.0.0")


@pytest.fixture
def fix(repo, started):
    return repo.commit("fix: wait for the peer (#5)", {"src/transfer.py": "wait = 1\n"})


def test_the_train_has_an_issue_new_carried_and_fixed_on_two_lines(train):
    rows = {row.id: row.statuses for row in issue_history(repo=train.path, offline=True).issues}
    expected = {"v1.3.1": "new", "v1.3.2": "fixed", "v1.4.0": "carried", "v1.4.1": "fixed"}
    assert rows["cold-start-stall"] == expected
    for version in ("v1.3.0", *expected, None):
        release = train.draft(version)
        assert {issue.id: issue.status for issue in release.known_issues} == {
            name: row[release.version] for name, row in rows.items() if release.version in row
        }
        assert not [code for code in codes(release) if "issue" in code or "ledger" in code]


def test_a_fix_on_main_leaves_the_issue_open_on_a_branch_until_its_backport(repo, fix, ledger, statuses):
    repo.tag("v1.1.0")
    repo.commit("feat: more (#6)", tag="v1.2.0")
    repo.branch("release/1.0", "v1.0.0")
    repo.commit("fix: another thing (#7)", tag="v1.0.1")
    repo.pick(fix, message="[release/1.0] Hold on for peers (#8)", tag="v1.0.2")
    repo.commit("fix: yet another (#9)", tag="v1.0.3")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert statuses("v1.0.0", "v1.0.1", "v1.0.2", "v1.0.3") == ["new", "carried", "fixed", None]
    assert statuses("v1.1.0", "v1.2.0") == ["fixed", None]


def test_the_number_of_a_backport_stands_for_its_original(repo, fix, ledger, statuses):
    repo.tag("v1.1.0")
    repo.branch("release/1.0", "v1.0.0")
    repo.commit("Backport PR #5: fix: wait for the peer (#8)", {"src/old.py": "adapted\n"})
    repo.switch("main")
    ledger({"since": "v1.0.0", "fixed_by": [8]})
    assert statuses("v1.0.1", "v1.1.0") == ["fixed", "fixed"]


def test_a_fix_made_on_the_branch_first_counts_on_main_once_it_is_brought_forward(
    repo, started, ledger, statuses
):
    repo.branch("release/1.0")
    fix = repo.commit("fix: wait (#5)", {"src/transfer.py": "wait = 1\n"})
    repo.switch("main")
    repo.commit("feat: more (#6)", tag="v1.1.0")
    repo.pick(fix, message="Hold on for peers (#7)", tag="v1.2.0")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert statuses("v1.1.0", "v1.2.0") == ["carried", "fixed"]


def test_a_fix_reverted_before_its_release_closes_nothing(repo, fix, ledger, statuses):
    repo.revert(fix, tag="v1.1.0")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert statuses("v1.1.0") == ["carried"]


@pytest.mark.parametrize("message", [None, "Revert #5 (#6)", "Go back to not waiting (#6)"])
def test_a_later_revert_opens_the_issue_again_until_the_fix_lands_anew(repo, fix, ledger, statuses, message):
    repo.tag("v1.1.0")
    repo.commit("feat: more", tag="v1.2.0")
    repo.revert(fix, message, tag="v1.3.0")
    repo.commit("feat: still more", tag="v1.4.0")
    repo.pick(fix, message='Reapply "fix: wait for the peer (#5)" (#9)', tag="v1.5.0")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert statuses(*(f"v1.{n}.0" for n in range(1, 6))) == ["fixed", None, "carried", "carried", "fixed"]
    assert "Transfers stall. **Open again:** this release lacks the fix that v1.2.0 has." in repo.notes(
        "v1.3.0"
    )
    assert "Open again" not in repo.notes("v1.4.0")


def test_a_revert_that_names_only_the_backport_is_seen_after_a_rename(repo, fix, ledger, statuses):
    repo.branch("release/1.0", "v1.0.0")
    repo.commit("Backport PR #5: wait for the peer (#8)", {"lib/old.py": "adapted\n"}, tag="v1.0.1")
    repo.commit("Revert #8 (#9)", {"lib/old.py": "as before\n"}, tag="v1.0.2")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert statuses("v1.0.1", "v1.0.2") == ["fixed", "carried"]


def test_a_revert_can_be_the_fix(repo, started, ledger, statuses):
    repo.commit("fix: early (#2)")
    feature = repo.commit("feat: pipelining (#3)", tag="v1.1.0")
    repo.revert(feature, 'Revert "feat: pipelining (#3)" (#4)', tag="v1.2.0")
    ledger({"since": "v1.1.0", "fixed_by": [2, 4]})
    assert statuses("v1.1.0", "v1.2.0") == ["new", "fixed"]


def test_every_pull_request_is_needed_even_one_from_before_the_issue(repo, fix, ledger, statuses):
    repo.commit("feat: more", tag="v1.1.0")
    repo.commit("feat: still more", tag="v1.2.0")
    repo.commit("fix: the other half (#7)", tag="v1.3.0")
    ledger({"since": "v1.1.0", "fixed_by": [5, 7]})
    assert statuses("v1.1.0", "v1.2.0", "v1.3.0") == ["new", "carried", "fixed"]
    assert "**Partly fixed** by #5; it still needs #7." in repo.notes("v1.2.0")


def test_a_mention_or_a_longer_number_is_not_the_fix(repo, started, ledger, statuses):
    repo.commit("docs: describe the stall (#50)\n\nSee #5.")
    repo.commit("Work around it (#5) (#51)", tag="v1.1.0")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert statuses("v1.1.0") == ["carried"]
    assert codes(issue_history(repo=repo.path, offline=True)) == ["fix-not-found"]


def test_a_pick_of_half_a_merged_pull_request_is_not_the_fix(repo, started, ledger, statuses):
    repo.branch("topic")
    halves = [repo.commit("first half"), repo.commit("second half")]
    repo.switch("main")
    repo.merge("topic", "Merge pull request #5 from bob/topic\n\nfix: wait", tag="v1.1.0")
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(halves[0], x=True, tag="v1.0.1")
    repo.pick(halves[1], x=True, tag="v1.0.2")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert statuses("v1.0.1", "v1.0.2", "v1.1.0") == ["carried", "fixed", "fixed"]


def test_a_batch_backport_counts_in_a_clone_that_lacks_the_original(repo, started, ledger, statuses):
    repo.commit("[Cherry-pick] PRs #4 #5 (#9)", tag="v1.0.1")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert statuses("v1.0.1") == ["fixed"]


def test_a_path_filter_does_not_hide_the_fix(repo, fix, ledger):
    repo.commit("docs: more", {"docs/a.md": "a"}, tag="v1.1.0")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert repo.draft("v1.1.0", paths=["docs"]).known_issues[0].status == "fixed"


def test_candidates_agree_with_their_final(repo, fix, ledger):
    repo.tag("v1.1.0rc1")
    repo.commit("fix: more", tag="v1.1.0rc2")
    repo.tag("v1.1.0")
    ledger(
        {"id": "old", "since": "v1.0.0", "fixed_by": [5]},
        {"id": "open", "since": "v1.0.0"},
        {"id": "fresh", "since": "v1.1.0"},
        {"id": "vendor", "since": "v1.0.0", "fixed_in": "v1.1.0"},
    )
    for version in ("v1.1.0rc1", "v1.1.0rc2", "v1.1.0"):
        assert [i.status for i in repo.draft(version).known_issues] == ["fixed", "carried", "new", "fixed"]


def test_a_candidate_gives_its_column_to_its_final_however_the_two_are_spelt(repo, started, ledger):
    for tag in ("v1.1rc1", "v1.1.0"):
        repo.commit("fix: more", tag=tag)
    ledger({"since": "v1.0.0"})
    assert issue_history(repo=repo.path, offline=True).releases == ("v1.0.0", "v1.1.0", "Unreleased")


def test_an_issue_of_one_candidate_is_news_to_users_of_finals(repo, started, ledger, statuses):
    for tag in ("v1.1.0rc1", "v1.1.0rc2", "v1.1.0rc3", "v1.1.0", "v1.1.1"):
        repo.commit("fix: more", tag=tag)
    ledger({"since": "v1.1.0rc2"})
    assert statuses("v1.1.0rc1", "v1.1.0rc2", "v1.1.0rc3", "v1.1.0") == [None, "new", "carried", "new"]
    assert "Carried forward from v1.1.0:" in repo.notes("v1.1.1")
    ledger({"since": "v1.1.0rc1", "fixed_in": "v1.1.0rc2"})
    assert statuses("v1.1.0rc2", "v1.1.0rc3", "v1.1.0") == ["fixed", None, None]


@pytest.mark.parametrize(
    ("fixed_in", "expected"),
    [
        (["v1.0.1"], ["fixed", None, None, None]),
        (["v1.0.2"], ["carried", "fixed", "carried", "carried"]),
        (["v1.0.2", "v1.1.1"], ["carried", "fixed", "carried", None]),
        (["v1.1.0"], ["carried", "carried", "fixed", None]),
    ],
)
def test_a_release_fixes_its_own_line_and_those_begun_after_it(
    repo, started, ledger, statuses, fixed_in, expected
):
    repo.git("branch", "release/1.0")
    for branch, tag in (("release/1.0", "v1.0.1"), ("main", "v1.1.0"), ("release/1.0", "v1.0.2")):
        repo.switch(branch)
        repo.commit("fix: more", tag=tag)
    repo.switch("main")
    repo.commit("fix: more", tag="v1.1.1")
    repo.commit("feat: more", tag="v1.2.0")
    ledger({"since": "v1.0.0", "fixed_in": fixed_in})
    assert statuses("v1.0.1", "v1.0.2", "v1.1.0", "v1.2.0") == expected


def test_a_partial_fix_says_what_remains(repo, fix, ledger, statuses):
    repo.tag("v1.1.0")
    repo.commit("fix: wait on ARM too (#6)", tag="v1.2.0")
    ledger(
        {"since": "v1.0.0", "fixed_by": 6, "partial_fixes": [{"fixed_by": 5, "remains": "ARM still stalls"}]}
    )
    assert statuses("v1.1.0", "v1.2.0") == ["carried", "fixed"]
    assert "  - Transfers stall. **Partly fixed.** What remains: ARM still stalls.\n" in repo.notes("v1.1.0")
    assert "ARM still" not in repo.notes("v1.0.0") + repo.notes("v1.2.0")


@pytest.mark.parametrize(
    ("issue", "warned"),
    [
        ({"target": "1.1.0"}, ["v1.1.0rc1", "v1.1.0", "v1.2.0"]),
        ({"target": "v1.1.0", "fixed_by": 5}, ["v1.1.0rc1"]),
        ({"target": "v1.3.0"}, []),
        ({"target": "Ferry 1.1.0"}, []),
        ({"target": "ferry-1.1.0"}, []),
    ],
)
def test_reaching_the_target_without_the_fix_is_a_warning(repo, started, ledger, issue, warned):
    repo.commit("feat: more", tag="v1.1.0rc1")
    repo.commit("fix: wait (#5)", tag="v1.1.0")
    repo.commit("feat: still more", tag="v1.2.0")
    ledger({"since": "v1.0.0", **issue})
    versions = ("v1.0.0", "v1.1.0rc1", "v1.1.0", "v1.2.0")
    assert [v for v in versions if "issue-target-missed" in codes(repo.draft(v))] == warned


def test_unreleased_work_has_the_issues_of_its_own_line(repo, fix, ledger):
    repo.tag("v1.1.0")
    repo.commit("fix: later (#6)")
    repo.git("branch", "release/1.0", "v1.0.0")
    ledger(
        {"id": "old", "since": "v1.0.0", "fixed_by": 6},
        {"id": "minor", "since": "v1.1.0"},
        {"id": "next", "since": "v1.2.0"},
    )
    assert [i.status for i in repo.draft().known_issues] == ["fixed", "carried", "new"]
    assert [(i.id, i.status) for i in repo.draft(to_ref="release/1.0").known_issues] == [("old", "carried")]


def test_an_issue_keeps_to_its_tag_family(repo, started, ledger, statuses):
    repo.commit("feat: a client", tag="client-v2.0.0")
    repo.commit("feat: more", tag="v3.0.0")
    ledger({"since": "client-v2.0.0"})
    assert statuses("client-v2.0.0", "v3.0.0") == ["new", None]


def test_a_tag_checkout_is_told_of_the_ledger_on_main_and_can_read_it(train):
    train.switch("v1.3.2")
    (warning,) = [w for w in train.draft("v1.3.2").warnings if w.code == "ledger-on-default-branch"]
    assert "cold-start-stall" in warning.message and "--config main:.relnotes" in warning.message
    release = train.draft("v1.3.2", config="main:.relnotes")
    assert release.known_issues[0].status == "fixed"
    assert "ledger-on-default-branch" not in codes(release)


def test_a_stale_ledger_is_warned_of_only_where_it_matters(repo, started, ledger):
    ledger({"since": "v1.0.0"})
    repo.git("add", ".relnotes")
    repo.commit("docs: a ledger", tag="v1.1.0")
    ledger({"since": "v1.0.0"}, {"id": "later", "since": "v1.1.0"})
    repo.git("add", ".relnotes")
    repo.commit("docs: another issue")
    ledger({"since": "v1.0.0"})
    assert codes(repo.draft("v1.1.0")) == []
    repo.git("checkout", "-qf", "v1.1.0")
    assert codes(repo.draft("v1.1.0")) == ["ledger-on-default-branch"]
    assert codes(repo.draft("v1.0.0")) == []


@pytest.mark.parametrize("missing", ["blob:none", "tree:0"])
def test_a_partial_clone_offline_still_follows_marked_backports(train, tmp_path, missing):
    clone = train.clone(tmp_path / "clone", "--bare", f"--filter={missing}")
    release = relnotes.draft("v1.3.2", repo=clone.path, config=train.path / ".relnotes", offline=True)
    assert release.known_issues[0].status == "fixed"


def test_a_ruling_on_a_backport_holds_in_later_releases(repo, fix, ledger, statuses):
    repo.branch("release/1.0", "v1.0.0")
    repo.commit("Rework the handshake (#8)", tag="v1.0.1")
    repo.commit("fix: more (#9)", tag="v1.0.2")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert statuses("v1.0.1", "v1.0.2") == ["carried", "carried"]
    repo.write({".relnotes/releases/v1.0.1.yaml": "changes:\n  8: {original: 5}\n"})
    assert statuses("v1.0.1", "v1.0.2") == ["fixed", None]


@pytest.mark.parametrize("more", [0, 1])
def test_a_merge_that_takes_nothing_does_not_bring_the_fix(repo, started, ledger, statuses, more):
    repo.branch("release/1.0")
    for _ in range(more):
        repo.commit("fix: more (#4)")
    repo.commit("fix: wait (#5)", tag="v1.0.1")
    repo.switch("main")
    repo.git("merge", "-q", "--no-ff", "-s", "ours", "-m", "Merge branch 'release/1.0'", "release/1.0")
    repo.commit("feat: more (#6)", tag="v1.1.0")
    ledger({"since": "v1.0.0", "fixed_by": [5]})
    assert statuses("v1.0.1", "v1.1.0") == ["fixed", "carried"]
