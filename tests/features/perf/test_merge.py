import pytest

from relnotes.errors import CheckError
from relnotes.features.perf.merge import merge
from relnotes.limits import MAX_FILE_BYTES
from tests.support.lab import FILE, HISTORY, entry

MINE, THEIRS = entry("wren-*", "Mine", 7), entry("heron-*", "Theirs", 5)
MAIN, BRANCH = f"{HISTORY}\n{THEIRS}", f"{HISTORY}\n{MINE}"
MERGED = f"{MAIN}\n{MINE}"
WAYS = [("topic", "merge", "main"), ("main", "merge", "topic"), ("topic", "rebase", "main")]


def diverge(lab, *versions):
    for text in versions or [BRANCH]:
        lab.commit("Mine", {FILE: text})
    lab.switch("main")
    lab.commit("Theirs", {FILE: MAIN})


def combine(lab, way):
    lab.switch(way[0])
    lab.git(*way[1:], check=False)


def is_conflicted(lab):
    return bool(lab.git("ls-files", "--unmerged"))


@pytest.mark.parametrize("way", WAYS)
def test_the_driver_puts_main_first(lab, perf, way):
    perf("setup")
    diverge(lab)
    lab.write(
        {
            "relnotes/__main__.py": "raise SystemExit('the checkout was imported')\n",
            "relnotes/__init__.py": "",
        }
    )
    combine(lab, way)
    assert not is_conflicted(lab)
    assert lab.text() == MERGED


@pytest.mark.parametrize("way", WAYS)
def test_resolve_puts_main_first(lab, perf, way):
    diverge(lab)
    combine(lab, way)
    perf("resolve", "--dry-run")
    assert is_conflicted(lab)
    perf("resolve")
    assert not is_conflicted(lab)
    assert lab.text() == MERGED
    assert "no conflict" in perf("resolve").stderr


def test_a_side_over_the_limit_is_refused_and_never_merged_in_part(lab, perf):
    diverge(lab, BRANCH + "#" * MAX_FILE_BYTES + "\n")
    combine(lab, WAYS[1])
    lab.git("checkout", "--ours", FILE)
    assert "larger than the limit" in perf("resolve", status=2).stderr
    assert lab.text() == MAIN


def test_a_pull_on_main_puts_the_remotes_first(lab, perf):
    diverge(lab)
    lab.git("update-ref", "refs/remotes/origin/main", "main")
    lab.git("reset", "--hard", "topic")
    combine(lab, ("main", "merge", "origin/main"))
    perf("resolve")
    assert lab.text() == MERGED


def test_an_autostashed_entry_follows_what_was_merged(lab, perf):
    perf("setup")
    lab.switch("main")
    lab.commit("Theirs", {FILE: MAIN})
    lab.switch("topic")
    lab.commit("Unrelated")
    lab.write({FILE: BRANCH})
    lab.git("merge", "--autostash", "main")
    assert lab.text() == MERGED


def test_a_rebase_carries_the_branchs_edits_of_its_own_entry(lab, perf):
    perf("setup")
    diverge(lab, f"{HISTORY}\n{entry('wren-*', 'Draft')}", BRANCH)
    combine(lab, WAYS[2])
    assert lab.git("branch", "--show-current") == "topic"
    assert lab.text() == MERGED


@pytest.mark.parametrize("way", WAYS)
def test_markers_that_were_staged_are_resolved_too(lab, perf, way):
    diverge(lab)
    combine(lab, way)
    lab.git("add", FILE)
    perf("resolve")
    assert lab.text() == MERGED


def test_an_edit_of_history_leaves_the_conflict_with_whole_entries(lab, perf):
    perf("setup")
    diverge(lab, BRANCH.replace("First sweep", "1st sweep"))
    combine(lab, WAYS[0])
    text = lab.text()
    assert all(part in text for part in ("<<<<<<<", MINE, THEIRS, "First sweep", "1st sweep"))
    assert "edited the entry on line 1 (#1), which is history" in perf("resolve", status=1).stderr
    assert is_conflicted(lab)
    assert lab.text() == text


def test_resolve_does_not_overwrite_work_by_hand(lab, perf):
    diverge(lab)
    combine(lab, WAYS[0])
    lab.change("Mine", "Mine, reworded", name=FILE)
    assert "edited since" in perf("resolve", status=1).stderr
    assert "reworded" in lab.text()


@pytest.mark.parametrize("line", ['    - "Mine"\n', '    - "Theirs"\n'])
def test_resolve_does_not_undo_a_deletion(lab, perf, line):
    diverge(lab)
    combine(lab, WAYS[0])
    lab.change(line, "", name=FILE)
    assert "edited since" in perf("resolve", status=1).stderr
    assert line not in lab.text()


def test_an_entry_that_main_deleted_is_no_edit_by_hand(lab, perf):
    lab.add_entry("wren-fp4-g20-lite", "Mine", 8)
    lab.switch("main")
    lab.change(entry("dodo-fp16-g10-swift", "Add the dodo"), "", name=FILE)
    lab.add_entry("heron-*", "Theirs", 7)
    main = lab.text()
    combine(lab, ("topic", "merge", "main"))
    perf("resolve")
    assert lab.text() == f"{main}\n{entry('wren-fp4-g20-lite', 'Mine', 8)}"


def test_without_relnotes_the_driver_still_leaves_markers(lab, perf):
    perf("setup")
    key = "merge.relnotes-perf.driver"
    lab.git("config", key, lab.git("config", key).replace('"$@"', "false"))
    diverge(lab)
    combine(lab, WAYS[0])
    assert is_conflicted(lab)
    assert all(part in lab.text() for part in ("<<<<<<<", MINE, THEIRS))


def test_setup_is_idempotent_and_changes_no_tracked_file(lab, perf):
    lab.write({".git/info/attributes": "*.png binary"})
    perf("setup", "--dry-run")
    assert "unspecified" in lab.git("check-attr", "merge", FILE)
    perf("setup")
    state = lab.text(".git/config"), lab.text(".git/info/attributes")
    perf("setup")
    assert state == (lab.text(".git/config"), lab.text(".git/info/attributes"))
    assert state[1].startswith("*.png binary\n")
    assert lab.git("check-attr", "merge", f"bench/{FILE}").endswith("relnotes-perf")
    assert lab.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("main", "branch", "expected"),
    [
        (MERGED, BRANCH, MERGED),
        (MERGED, BRANCH.replace("pull/7", "pull/XXX"), MERGED),
        (MAIN, f"{BRANCH}\n{MINE}", MERGED),
        (MAIN, f"{MINE}\n{HISTORY}", MERGED),
        (MAIN, BRANCH.replace("  \n", "\n").replace("\n", "\r\n"), MERGED),
        (f"{MAIN}\n", BRANCH, MERGED),
        (MAIN[:-1], BRANCH, MERGED),
        (MAIN.replace("First", "1st"), BRANCH, MERGED.replace("First", "1st")),
        (MAIN, HISTORY.replace("pull/XXX", "pull/2"), MAIN.replace("pull/XXX", "pull/2")),
        (MAIN, f"{HISTORY}\n{entry('heron-*', 'Theirs', 7)}", f"{MAIN}\n{entry('heron-*', 'Theirs', 7)}"),
        (MAIN, f"{HISTORY}\n{entry('heron-*', 'First sweep')}", f"{MAIN}\n{entry('heron-*', 'First sweep')}"),
    ],
    ids=range(11),
)
def test_what_can_be_carried_over(main, branch, expected):
    assert merge(HISTORY, main, branch) == expected


@pytest.mark.parametrize(
    ("main", "branch", "reason"),
    [
        (MAIN, BRANCH.replace(entry("dodo-fp16-g10-swift", "Add the dodo"), ""), "deleted"),
        (MAIN.replace("pull/XXX", "pull/4"), HISTORY.replace("pull/XXX", "pull/2"), "main changed it too"),
        (MAIN, BRANCH.replace('"Mine"', '"Mine'), "not valid YAML"),
        (MAIN, f"{BRANCH}=======\n", "conflict markers"),
        (MAIN, f"# Read me\n{BRANCH}", "above the first entry"),
    ],
    ids=range(5),
)
def test_what_cannot_says_why(main, branch, reason):
    with pytest.raises(CheckError, match=reason):
        merge(HISTORY, main, branch)


def test_resolve_in_a_bare_repository_is_bad_usage(lab, perf, tmp_path):
    bare = lab.clone(tmp_path / "bare", "--bare")
    assert "Run it in a checkout." in perf("resolve", status=2, repo=bare).stderr
