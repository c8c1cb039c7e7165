"""Reverts and re-landings cancel."""

import pytest

from tests.support.repo import BOB, change, fates


@pytest.fixture
def feature(repo):
    """#1 adds a feature after v1.0.0. Its file then changes again, so no revert is its exact inverse."""
    repo.commit("start", {"app.py": "base\n"}, tag="v1.0.0")
    repo.git("remote", "add", "origin", "https://github.example/acme/gull")
    sha = repo.commit("feat: add a cache for compiled templates (#1)", {"app.py": "base\ncache\n"})
    repo.commit("fix: other work (#2)", {"app.py": "BASE\ncache\n"})
    return sha


def undo(repo, message):
    return repo.commit(message, {"app.py": "BASE\n"}, author=BOB)


def statuses(repo):
    return [c.status for c in repo.draft().changes]


@pytest.mark.parametrize(
    "message",
    [
        'Revert "feat: add a cache for compiled templates (#1)" (#3)',
        'Revert "feat: add a cache for compiled templates" (#3)',
        'Revert "feat: add a cache for compiled templates (#1)"',
        'Revert "feat: add a cache for compiled templates"',
        'Revert "feat: add a cache for compiled tem… (#3)',
        'Revert "feat: add a cache for compiled tem…" (#3)',
        "Revert “Add a cache for compiled templates” (#3)",
        "[None][fix] Revert 'add a cache for compiled templates' (#3)",
        'fix: Revert "feat: add a cache for compiled templates" (#3)',
        'Backport PR #9: Revert "feat: add a cache for compiled templates (#1)" (#3)',
        "revert: feat: add a cache for compiled templates (#3)",
        "revert(core): add a cache for compiled templates (#3)",
        "Revert #1 (#3)",
        "Revert {sha} (#3)",
        "Revert the cache from #1, as it is stale (#3)",
        "Revert the cache (#3)\n\nThis reverts commit {sha}.",
        "Drop the cache (#3)\n\nThis reverts commit {sha}.",
        "Drop the cache (#3)\n\nReverts acme/gull#1",
    ],
)
def test_each_spelling_cancels_its_target(repo, feature, message):
    undo(repo, message.format(sha=feature))
    assert statuses(repo) == ["reverted", "listed", "reverted"]
    assert "cache" not in repo.notes().partition("<details>")[0]


def test_githubs_revert_button_with_a_merge_commit(repo, feature):
    repo.branch("topic")
    undo(repo, "take it out")
    repo.switch("main")
    repo.merge("topic", "Merge pull request #3 from acme/revert-1-cache\n\nIt was stale")
    assert fates(repo.draft()) == {"1": "reverted", "2": "listed", "3": "reverted"}


@pytest.mark.parametrize(
    "message",
    [
        "Partially revert #1 (#3)",
        "Revert part of the cache (#3)\n\nThis reverts commit {sha}.",
        "Revert to the old layout (#3)",
        'Revert "feat: add a cache for compiled templates (#77)" (#3)',
    ],
)
def test_a_partial_or_unrelated_revert_cancels_nothing(repo, feature, message):
    undo(repo, message.format(sha=feature))
    assert statuses(repo) == ["listed"] * 3
    assert change(repo.draft(), 3).category == "revert"


def test_free_text_cancels_only_if_every_file_is_touched(repo):
    repo.commit("start", tag="v1.0.0")
    repo.commit("feat: big (#1)", {"a.py": "1", "b.py": "1"})
    repo.commit("Revert the logging from #1 (#2)", {"a.py": "2"})
    assert statuses(repo) == ["listed", "listed"]


def test_another_repositorys_revert_cancels_nothing(repo, feature):
    undo(repo, "Follow upstream (#3)\n\nReverts other/project#1")
    assert statuses(repo) == ["listed"] * 3


def test_a_squash_that_reverts_its_own_inner_commit_is_an_ordinary_change(repo, feature):
    repo.commit(f'feat: add export (#3)\n\n* try\n\n* Revert "try"\n\nThis reverts commit {"ab12" * 10}.')
    assert (statuses(repo), change(repo.draft(), 3).category) == (["listed"] * 3, "feature")


def test_an_exact_inverse_cancels_with_no_marker(repo):
    repo.commit("start", tag="v1.0.0")
    repo.revert(repo.commit("feat: x (#1)"), "Take x out again (#2)")
    assert statuses(repo) == ["reverted", "reverted"]


@pytest.mark.parametrize(
    "message",
    [
        "feat: add a cache for compiled templates (#4)",
        "feat: add a cache for compiled templates (#1)",
        'Revert "Revert "feat: add a cache for compiled templates (#1)" (#3)" (#4)',
        'Revert "Revert "feat: add a cache for compiled templates"" (#4)',
        'Reapply "feat: add a cache for compiled templates (#1)" (#4)',
        'Reland "feat: add a cache for compiled templates" (#4)',
        "Re-land #1 (#4)",
        "Revert #3 (#4)",
    ],
)
def test_a_relanded_change_is_listed_once_under_its_own_summary(repo, feature, message):
    undo(repo, 'Revert "feat: add a cache for compiled templates (#1)" (#3)')
    repo.commit(message, {"app.py": "BASE\nbetter cache\n"})
    assert statuses(repo) == ["reverted", "listed", "reverted", "listed"]
    last = repo.draft().changes[-1]
    assert (last.summary, last.category) == ("Add a cache for compiled templates", "feature")


def test_the_revert_of_a_released_change_is_announced_and_so_is_its_return(repo, feature):
    repo.tag("v1.1.0")
    undo(repo, 'Revert "feat: add a cache for compiled templates (#1)" (#3)')
    (revert,) = repo.draft().changes
    assert (revert.status, revert.category) == ("listed", "revert")
    repo.tag("v1.2.0")
    repo.commit('Reapply "feat: add a cache for compiled templates (#1)" (#4)', {"app.py": "BASE\nnew\n"})
    (back,) = repo.draft().changes
    assert (back.status, back.summary, back.category) == (
        "listed",
        "Add a cache for compiled templates",
        "feature",
    )
    assert fates(repo.draft(from_ref="v1.1.0")) == {"3": "reverted", "4": "reverted"}


def test_a_revert_of_a_released_change_spares_a_namesake(repo):
    old = repo.commit("Update the docs", {"a.md": "1"}, tag="v1.0.0")
    repo.commit("Update the docs", {"b.md": "1"})
    repo.revert(old)
    assert statuses(repo) == ["listed", "listed"]


def test_the_revert_of_what_a_patch_shipped_is_announced(repo):
    repo.commit("start", tag="v1.0.0")
    fix = repo.commit("fix: x (#1)")
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(fix, tag="v1.0.1")
    repo.switch("main")
    repo.revert(fix, 'Revert "fix: x (#1)" (#2)', tag="v1.1.0")
    assert fates(repo.draft("v1.1.0")) == {"1": "shipped", "2": "listed"}


def test_a_revert_that_a_patch_shipped_is_not_announced_again(repo, feature):
    repo.tag("v1.1.0")
    undo(repo, 'Revert "feat: add a cache for compiled templates (#1)" (#3)')
    repo.branch("release/1.1", "v1.1.0")
    repo.commit(
        'Revert "feat: add a cache for compiled templates (#1)" (#4)', {"app.py": "B\n"}, tag="v1.1.1"
    )
    repo.switch("main")
    assert fates(repo.draft()) == {"3": "shipped"}


def test_one_commit_may_revert_several(repo):
    repo.commit("start", tag="v1.0.0")
    one, two = repo.commit("feat: a (#1)", {"a": "1"}), repo.commit("feat: b (#2)", {"b": "1"})
    repo.commit(
        f"Revert both (#3)\n\nThis reverts commit {one}.\nThis reverts commit {two}.", {"a": None, "b": None}
    )
    assert statuses(repo) == ["reverted"] * 3


def test_reverting_a_merge_reverts_what_it_brought_but_one_inner_commit_does_not(repo):
    repo.commit("start", tag="v1.0.0")
    repo.branch("topic")
    inner = [repo.commit("first"), repo.commit("second")]
    repo.switch("main")
    repo.merge("topic", "Merge pull request #1 from u/topic\n\nfeat: two parts")
    repo.revert(inner[0])
    assert statuses(repo) == ["listed", "listed"]
    repo.branch("staging")
    repo.commit("feat: a (#2)")
    repo.commit("feat: b (#3)")
    repo.switch("main")
    repo.revert(repo.merge("staging"))
    assert statuses(repo)[2:] == ["reverted"] * 4


@pytest.mark.parametrize("count", [1, 2])
def test_a_merge_that_keeps_its_own_tree_ships_nothing(repo, count):
    repo.commit("start", tag="v1.0.0")
    repo.branch("old")
    for number in range(1, count + 1):
        repo.commit(f"feat: abandoned {number} (#{number})")
    repo.switch("main")
    repo.commit("feat: kept (#9)")
    repo.git("merge", "-s", "ours", "-m", "Merge branch 'old'", "old")
    assert [c.number for c in repo.draft().changes if c.status == "listed"] == [9]


def test_a_quoted_title_is_told_from_one_with_another_scope(repo):
    repo.commit("start", {"a": "0\n"}, tag="v1.0.0")
    repo.commit("fix(a): update config (#2)", {"a": "1\n"})
    repo.commit("feat(b): update config (#3)", {"b": "1\n"}, tag="v1.1.0")
    repo.commit("feat(c): update config (#4)", {"c": "1\n"})
    repo.commit('Revert "fix(a): update config" (#5)', {"a": "00\n"})
    assert fates(repo.draft()) == {"4": "listed", "5": "listed"}
    assert fates(repo.draft(from_ref="v1.0.0")) == {
        "2": "reverted",
        "3": "listed",
        "4": "listed",
        "5": "reverted",
    }


@pytest.mark.parametrize(
    ("message", "own"),
    [
        ('Revert "feat: a (#1)" and "feat: b (#2)" (#3)', "reverted"),
        ("fix: unbreak main (#3)\n\n{reverts}", "reverted"),
        ("fix: a better way (#3)\n\n{reverts}\n\n* do it properly", "listed"),
    ],
)
def test_a_squash_may_revert_earlier_changes_and_do_more(repo, message, own):
    repo.commit("start", tag="v1.0.0")
    shas = [repo.commit("feat: a (#1)", {"a": "1"}), repo.commit("feat: b (#2)", {"b": "1"})]
    reverts = "\n\n".join(f'* Revert "feat: x"\n\nThis reverts commit {sha}.' for sha in shas)
    repo.commit(message.format(reverts=reverts), {"a": None, "b": None})
    assert statuses(repo) == ["reverted", "reverted", own]
    assert change(repo.draft(), 3).category == ("fix" if own == "listed" else "revert")


@pytest.mark.parametrize(
    ("title", "category"),
    [
        ("feat: revert button in the editor", "feature"),
        ("fix: revert to defaults if the file is missing", "fix"),
    ],
)
def test_a_title_about_reverting_is_no_revert(repo, title, category):
    repo.commit(f"{title} (#1)")
    assert change(repo.draft(), 1).category == category
