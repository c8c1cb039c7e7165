"""A backport is its original, and what the baseline holds is not announced again."""

import pytest

import relnotes
from tests.support.repo import ALICE, BOB, BOT, CAROL, change, fates

TITLE = "fix(router): close leaked sockets"


@pytest.fixture
def fix(repo):
    """Main has #10 after v1.1.0, and the release branch is checked out."""
    repo.commit("start", {"router.py": "open\n"}, tag="v1.1.0")
    repo.git("remote", "add", "origin", "git@github.example:acme/gull.git")
    sha = repo.commit(f"{TITLE} (#10)", {"router.py": "open\nclose\n"})
    repo.branch("release/1.1", "v1.1.0")
    return sha


def adapted(repo, message, **options):
    """A pick whose patch differs from its original's."""
    return repo.commit(message, {"router.py": "open\nshut\n"}, **{"author": BOT, **options})


def release_main(repo):
    repo.switch("main")
    repo.commit("feat: later (#30)", tag="v1.2.0")
    return repo.draft("v1.2.0")


def assert_resolved(repo, number=11):
    (backport,) = repo.draft("v1.1.1").changes
    assert (backport.id, backport.original, backport.number, backport.title) == ("10", 10, number, TITLE)
    assert [author.login for author in backport.authors] == ["alice"]
    assert fates(release_main(repo)) == {"10": "shipped", "30": "listed"}


@pytest.mark.parametrize(
    "message",
    [
        "[PR #10/{short} backport][1.1] close them (#11)",
        "Backport PR #10 on branch 1.1.x (close them) (#11)",
        "Backport PR #10: close them (#11)",
        "cp: `close them (10)` into `r1.1.0` (#11)",
        "Cherry pick `close them (10)` into `r1.1.0` (#11)",
        "Cherry pick `close them (#10)` into `r1.1.0` (#11)",
        "cp: close them (#10) (#11)",
        "cp: #10 into r1.1.0 (#11)",
        "cp: `close them (10)` (#11)",
        "[Cherry-pick] PRs #10 (#11)",
        "[Cherry-pick][releases/v1.1.1][BugFix] close them (from #10) (#11)",
        "close them (backport #10) (#11)",
        "close them (#10) (#11)",
        f"[1.1.x] {TITLE} (#11)",
        f"Merge pull request #10 from alice/leak (#11)\n\n{TITLE}",
        "fix(router): [cherry-pick 1.1.1] close them (#10) (#11)",
        "[1.1] close them (GH-10) (#11)",
        "Backport #10 to 1.1 (#11)",
        f"{TITLE} [backport 1.1] (#11)",
        f"{TITLE} (backport) (#11)",
        f"[dev-v1 backport] {TITLE} (#11)",
        f"release-1.1: {TITLE} (#11)",
        f'Backport "{TITLE}" to 1.1 (#11)',
        f"Backport of {TITLE} into release/1.1.x (#11)",
        "close them (#11)\n\nThis PR backports #10 to the release branch.",
        f"Fixes for 1.1.1 (#11)\n\n* {TITLE} (#10)",
        "Manually cherry-pick the socket fix from #10 for the patch (#11)",
        "close them (#11)\n\n(cherry picked from commit {sha})",
        "close them (#11)\n\n(cherry picked from commit {short})",
        "close them (#11)\n\n**This is a backport of PR #10 as merged into main ({sha}).**",
        "close them (#11)\n\nBackport of: #10",
        "close them (#11)\n\nCherry-pick of PR #10 onto `release/1.1`.",
        "close them (#11)\n\nbackport: #10",
        "close them (#11)\n\nBackport: https://github.example/acme/gull/pull/10",
        "close them (#11)\n\nCherry-picked from https://github.example/acme/gull/pull/10",
        "close them (#11)\r\n\r\nCherry-picked from #10\r\n",
        "close them (#11)\n\n## Cherry-picked PRs\n\n- #10\n\n## Notes\n\n- #12",
    ],
)
def test_each_spelling_resolves_to_the_original(repo, fix, message):
    adapted(repo, message.format(sha=fix, short=fix[:8]), tag="v1.1.1")
    assert_resolved(repo)


@pytest.mark.parametrize(
    "message",
    [
        "Merge pull request #11 from u/auto-backport-of-pr-10-on-1.x",
        "Merge pull request #11 from u/patchback/backports/1.1.x/0123abcd/pr-10\n\nclose them",
        "Merge pull request #11 from u/backport-10",
        "Merge pull request #11 from u/ben/backport_10",
        "Merge pull request #11 from u/backport-10-to-1.1.x\n\nclose them",
        "Merge pull request #11 from u/topic\n\nBackport PR #10 on branch 1.x (close them)",
    ],
)
@pytest.mark.parametrize("inner", ["close them", f"{TITLE} (#10)"])
def test_each_merged_spelling_resolves_to_the_original(repo, fix, message, inner):
    repo.branch("topic")
    adapted(repo, inner)
    repo.switch("release/1.1")
    repo.merge("topic", message, author=BOB, tag="v1.1.1")
    assert_resolved(repo)


@pytest.mark.parametrize("tag", ["", "[release/1.1.1] ", "[v1.1.1] ", "[1.1.x] "])
def test_an_unmarked_pick_is_found_by_its_patch(repo, fix, tag):
    repo.pick(fix, message=f"{tag}stop the leak (#11)", author=BOT, tag="v1.1.1")
    assert_resolved(repo)


def test_a_direct_pick_has_an_original_and_no_number(repo, fix):
    adapted(repo, "Backport PR #10: close them", tag="v1.1.1")
    assert_resolved(repo, number=None)


def test_a_pick_that_keeps_its_subject_is_the_same_change(repo, fix):
    adapted(repo, f"{TITLE} (#10)", tag="v1.1.1")
    (pick,) = repo.draft("v1.1.1").changes
    assert (pick.number, pick.original) == (10, None)
    assert fates(release_main(repo))["10"] == "shipped"


def test_the_notes_cite_the_original_first_and_credit_its_author(repo, fix):
    adapted(repo, "Backport PR #10: close them (#11)", tag="v1.1.1")
    assert "(#10 via #11) by @alice" in repo.notes("v1.1.1")
    for style, cited in (("original", "(#10)"), ("backport", "(#11)")):
        repo.write({".relnotes/config.yaml": f"cite: {style}\n"})
        assert cited in repo.notes("v1.1.1")


def test_a_pick_into_other_surroundings_is_found_by_its_lines_and_title(repo):
    repo.commit("start", {"a.py": "1\n2\n3\n4\n5\n"}, tag="v1.1.0")
    repo.commit("rework (#9)", {"a.py": "one\n2\n3\n4\n5\n"})
    repo.commit("Guard the loop (#10)", {"a.py": "one\n2\n3\nguard\n4\n5\n"})
    repo.branch("release/1.1", "v1.1.0")
    repo.commit("[1.1.x] Guard the loop (#11)", {"a.py": "1\n2\n3\nguard\n4\n5\n"}, tag="v1.1.1")
    assert fates(release_main(repo)) == {"9": "listed", "10": "shipped", "30": "listed"}


def resolved_by_hand(repo, sha, message, files, author=ALICE):
    """As `git cherry-pick` commits after a conflict: other lines, under the original's author and date."""
    repo.commit(message, files, author=author)
    repo.git("commit", "-q", "--amend", "--no-edit", f"--date={repo.git('log', '-1', '--format=%aI', sha)}")


@pytest.mark.parametrize("file", ["router.py", "old/router.py"])
def test_an_adapted_pick_is_found_by_the_author_and_date_that_it_kept(repo, fix, file):
    resolved_by_hand(repo, fix, f"{TITLE} (#11)", {file: "open\nshut\n"})
    repo.tag("v1.1.1")
    assert repo.draft("v1.1.1").changes[0].match == f"the same author, date and title as {fix[:7]}"
    assert_resolved(repo)


@pytest.mark.parametrize(
    ("title", "file", "author"),
    [("fix(router): retry", "router.py", ALICE), (TITLE, "other.py", ALICE), (TITLE, "router.py", BOB)],
)
def test_an_equal_date_needs_the_title_a_file_and_the_author(repo, fix, title, file, author):
    resolved_by_hand(repo, fix, f"{title} (#11)", {file: "open\nshut\n"}, author=author)
    repo.tag("v1.1.1")
    assert fates(release_main(repo))["10"] == "listed"


def test_releases_with_a_fix_agree_with_the_notes_on_an_adapted_pick(repo):
    repo.commit("start", tag="v1.1.0")
    repo.branch("topic")
    part = repo.commit("close on error", {"router.py": "close\n"})
    repo.switch("main")
    repo.merge("topic", f"Merge pull request #10 from u/topic\n\n{TITLE}")
    repo.branch("release/1.1", "v1.1.0")
    resolved_by_hand(repo, part, "close on error", {"old/router.py": "shut\n"})
    repo.tag("v1.1.1")
    assert fates(release_main(repo))["10"] == "shipped"
    assert relnotes.releases_with(10, repo=repo.path, offline=True).releases == ("v1.1.1", "v1.2.0")


def test_namesakes_committed_within_one_second_are_not_a_pick(repo, fix):
    repo.clock -= 60
    adapted(repo, f"{TITLE} (#11)", author=ALICE, tag="v1.1.1")
    assert fates(release_main(repo))["10"] == "listed"


def test_a_marked_title_ships_a_pull_request_of_which_only_some_commits_are_recognised(repo):
    repo.commit("start", tag="v1.1.0")
    repo.branch("topic")
    first = repo.commit("first half", {"a.py": "1\n"})
    repo.commit("second half", {"b.py": "2\n"})
    repo.switch("main")
    repo.merge("topic", "Merge pull request #10 from u/topic\n\nfix: both halves")
    repo.branch("release/1.1", "v1.1.0")
    repo.branch("port")
    repo.pick(first)
    repo.commit("the rest, rewritten", {"b.py": "two\n"})
    repo.switch("release/1.1")
    repo.merge("port", "Merge pull request #11 from u/port\n\n[1.1.x] fix: both halves", tag="v1.1.1")
    assert fates(release_main(repo))["10"] == "shipped"


def test_an_advisorys_merge_is_one_change_and_ships_with_its_commits(repo):
    repo.commit("start", tag="v1.1.0")
    repo.branch("advisory")
    parts = [repo.commit("Check the length", author=BOB), repo.commit("Check the type", author=BOB)]
    repo.switch("main")
    merge = repo.merge("advisory", "Merge commit from fork\n\nRefuse oversized frames")
    (found,) = repo.draft().changes
    assert (found.summary, found.security, found.commits) == (
        "Refuse oversized frames",
        True,
        (merge, *parts),
    )
    assert [author.name for author in found.authors] == ["Bob Baker"]

    repo.branch("release/1.1", "v1.1.0")
    repo.pick(parts[0])
    repo.pick(parts[1], tag="v1.1.1")
    assert fates(release_main(repo)) == {merge[:7]: "shipped", "30": "listed"}


def test_an_equal_title_alone_proves_nothing(repo, fix):
    adapted(repo, f"{TITLE} (#11)", tag="v1.1.1")
    assert (change(repo.draft("v1.1.1"), 11).original, change(repo.draft("v1.1.1"), 11).title) == (
        None,
        TITLE,
    )
    assert fates(release_main(repo))["10"] == "listed"


def test_a_number_that_no_commit_landed_is_an_issue(repo, fix):
    repo.commit("Fix crash (#5) (#20)", tag="v1.1.1")
    (only,) = repo.draft("v1.1.1").changes
    assert (only.number, only.original, only.title) == (20, None, "Fix crash (#5)")


def test_a_follow_up_that_cites_a_pull_request_is_no_backport(repo):
    repo.commit("start", tag="v1.0.0")
    repo.commit("Add a parser (#5)", {"parser.py": "1"})
    repo.commit("Fix the crash on empty input (#5) (#6)", {"parser.py": "2"}, tag="v1.1.0")
    assert fates(repo.draft("v1.1.0")) == {"5": "listed", "6": "listed"}


def test_two_commits_that_cite_one_issue_are_not_one_change(repo):
    repo.commit("start", tag="v1.1.0")
    first = repo.commit("Reject a negative size (#5)", {"a.py": "1"})
    repo.commit("Log each refused request (#5)", {"a.py": "2"})
    repo.branch("release/1.1", "v1.1.0")
    repo.pick(first, tag="v1.1.1")
    assert [c.status for c in release_main(repo).changes] == ["shipped", "listed", "listed"]


@pytest.mark.parametrize(
    "message",
    [
        "close them (#11)\n\nBackport of other/project#10",
        "close them (#11)\n\nCherry-picked from https://github.example/other/project/pull/10",
        "close them (other/project#10) (#11)",
        "Back-port a little of it (#10 subset) (#11)",
    ],
)
def test_a_foreign_or_partial_reference_is_no_backport(repo, fix, message):
    adapted(repo, message, tag="v1.1.1")
    assert fates(repo.draft("v1.1.1")) == {"11": "listed"}


def test_another_repositorys_number_is_not_a_pull_request_of_ours(repo):
    repo.commit("Sync the parser (other/project#7)", tag="v1.0.0")
    assert repo.draft("v1.0.0").changes[0].number is None


def test_a_batch_gives_one_entry_for_each_original(repo):
    repo.commit("start", tag="v1.1.0")
    picks = [repo.commit(f"fix: bug {n} (#{n})", author=who) for n, who in ((7, BOB), (8, CAROL), (9, BOB))]
    repo.branch("release/1.1", "v1.1.0")
    repo.pick(*picks, message="[Cherry-pick] PRs #7 #8 #9 (#12)", author=BOT, tag="v1.1.1")
    found = [(c.original, c.number, c.title, c.authors[0].name) for c in repo.draft("v1.1.1").changes]
    assert found == [
        (7, 12, "fix: bug 7", "Bob Baker"),
        (8, 12, "fix: bug 8", "Carol Chen"),
        (9, 12, "fix: bug 9", "Bob Baker"),
    ]
    repo.revert(picks[1], 'Revert "fix: bug 8 (#8)" (#13)', tag="v1.1.2")
    assert fates(release_main(repo)) == {"7": "shipped", "8": "listed", "9": "shipped", "30": "listed"}


def test_a_batch_whose_originals_are_missing_warns(repo):
    repo.commit("start", tag="v1.1.0")
    repo.commit("[Cherry-pick] PRs #7 #8 (#12)", tag="v1.1.1")
    release = repo.draft("v1.1.1")
    assert [c.title for c in release.changes] == ["Backport of #7", "Backport of #8"]
    assert [warning.code for warning in release.warnings] == ["original-not-found"]


def test_without_the_default_branch_the_wrapping_gives_the_title(repo):
    repo.commit("start", tag="v1.1.0")
    message = f"Backport PR #10 on branch 1.1.x ({TITLE}) (#11)\n\nCo-authored-by: {CAROL}"
    repo.commit(message, author=BOT, tag="v1.1.1")
    (only,) = repo.draft("v1.1.1").changes
    assert (only.original, only.title, [a.login for a in only.authors]) == (10, TITLE, ["carol"])


def test_a_backport_that_the_branch_reverted_has_not_shipped(repo, fix):
    repo.revert(repo.pick(fix, message=f"{TITLE} (#10) (#11)"), tag="v1.1.1")
    assert {c.status for c in repo.draft("v1.1.1").changes} == {"reverted"}
    assert fates(release_main(repo))["10"] == "listed"


@pytest.mark.parametrize("x", [True, False])
def test_a_fix_made_on_the_branch_first_is_shipped_in_the_next_minor(repo, fix, x):
    first = repo.commit("fix: branch first (#20)", author=CAROL, tag="v1.1.1")
    repo.switch("main")
    repo.pick(first, message="fix: bring it forward (#21)", x=x)
    forward = change(release_main(repo), 20)
    assert (forward.status, forward.number, forward.title) == ("shipped", 21, "fix: branch first")
    assert change(repo.draft("v1.1.1"), 20).original is None


def test_a_release_branch_that_is_merged_back_still_counts_as_shipped(repo, fix):
    repo.pick(fix, message=f"{TITLE} (#10) (#11)", tag="v1.1.1")
    repo.switch("main")
    repo.merge("release/1.1")
    release = release_main(repo)
    assert [(c.id, c.status) for c in release.changes if c.number] == [("10", "shipped"), ("30", "listed")]
    assert [c.status for c in release.changes if not c.number] == ["noise"]


def test_an_original_and_its_unreleased_backport_in_one_range_are_one_change(repo, fix):
    repo.pick(fix, message=f"{TITLE} (#10) (#11)")
    repo.switch("main")
    repo.merge("release/1.1")
    joined = change(release_main(repo), 10)
    assert (joined.number, joined.repeats, len(joined.commits)) == (10, (11,), 3)


@pytest.mark.parametrize("subject", [f"Backport PR #10: {TITLE} (#15)", f"{TITLE} (#15)"])
def test_a_backport_of_a_backport_resolves_to_the_first(repo, fix, subject):
    repo.branch("release/1.2", "v1.1.0")
    middle = repo.pick(fix, message=subject, x=True, author=BOT)
    repo.switch("release/1.1")
    adapted(repo, f"{TITLE} (#11)\n\n(cherry picked from commit {middle})", tag="v1.1.1")
    assert_resolved(repo)


def test_one_commit_picked_from_a_merged_pull_request_does_not_ship_the_rest(repo):
    repo.commit("start", tag="v1.1.0")
    repo.branch("topic")
    parts = [repo.commit("first half"), repo.commit("second half")]
    repo.switch("main")
    repo.merge("topic", "Merge pull request #10 from u/topic\n\nfeat: both halves")
    repo.branch("release/1.1", "v1.1.0")
    repo.pick(parts[0], x=True, tag="v1.1.1")
    assert fates(release_main(repo))["10"] == "listed"
    repo.switch("release/1.1")
    repo.pick(parts[1], x=True, tag="v1.1.2")
    assert fates(repo.draft("v1.2.0", from_ref="v1.1.2"))["10"] == "shipped"


def test_a_user_can_add_a_spelling(repo, fix):
    adapted(repo, "PORT-10 close them (#11)", tag="v1.1.1")
    repo.write(
        {".relnotes/categories.yaml": "backports:\n  ours:\n    subject: '^PORT-(?P<numbers>\\d+) '\n"}
    )
    assert_resolved(repo)


@pytest.mark.parametrize(("style", "announced", "marked"), [("omit", 0, 0), ("mark", 1, 1), ("list", 1, 0)])
def test_the_shipped_setting(repo, fix, style, announced, marked):
    repo.pick(fix, tag="v1.1.1")
    release_main(repo)
    repo.write({".relnotes/config.yaml": f"shipped: {style}\n"})
    notes = repo.notes("v1.2.0")
    assert (notes.count("Bug Fixes"), min(1, notes.count("(already in v1.1.1)"))) == (announced, marked)


def test_a_batch_of_direct_commits_gives_each_its_title_and_author(repo):
    repo.commit("start", tag="v1.1.0")
    picks = [repo.commit("fix: a", author=BOB), repo.commit("fix: b (#3)", author=CAROL)]
    repo.branch("release/1.1", "v1.1.0")
    repo.pick(*picks, message="Backports for 1.1.1 (#9)", x=True, author=BOT, tag="v1.1.1")
    found = [(c.title, c.original, c.authors[0].name) for c in repo.draft("v1.1.1").changes]
    assert found == [("fix: a", None, "Bob Baker"), ("fix: b", 3, "Carol Chen")]
    assert [c.status for c in release_main(repo).changes] == ["shipped", "shipped", "listed"]


def test_a_pick_inside_a_larger_pull_request_does_not_hide_the_rest(repo, fix):
    repo.branch("topic")
    repo.pick(fix, message="close them")
    for step in range(3):
        repo.commit(f"step {step}")
    repo.switch("release/1.1")
    repo.merge("topic", "Merge pull request #11 from u/topic\n\nfix: rework the pool", tag="v1.1.1")
    assert [(c.id, c.title) for c in repo.draft("v1.1.1").changes] == [
        ("10", TITLE),
        ("11", "fix: rework the pool"),
    ]


@pytest.mark.parametrize(
    ("message", "file"),
    [
        ("docs: explain why we cannot backport #10 (#11)", "notes.md"),
        ("fix: guard against old clients (#10) (#11)", "router.py"),
        (f"[1.1.x] {TITLE} (#11)", "other.py"),
    ],
)
def test_a_mention_or_a_namesake_is_no_backport(repo, fix, message, file):
    repo.commit(message, {file: "text\n"}, tag="v1.1.1")
    assert fates(repo.draft("v1.1.1")) == {"11": "listed"}
    assert fates(release_main(repo))["10"] == "listed"


def test_a_later_forward_port_does_not_change_old_notes(repo, fix):
    first = repo.commit("fix: hot", author=BOB, tag="v1.1.1")
    before = repo.notes("v1.1.1")
    repo.switch("main")
    repo.pick(first, message="Bring the hot fix forward (#12)", x=True)
    assert repo.notes("v1.1.1") == before


def test_a_correction_may_name_a_pull_request_by_its_commit(repo, fix):
    adapted(repo, "something else (#11)", tag="v1.1.1")
    repo.switch("main")
    repo.write({".relnotes/releases/v1.2.0.yaml": f"changes:\n  '{fix}': {{shipped: true}}\n"})
    assert fates(release_main(repo))["10"] == "shipped"
