"""Whether a tree holds a change, and the audit of a draft against its two end trees."""

import pytest

from relnotes.history.diffs import Diffs
from relnotes.history.trees import Question, holds
from relnotes.project.project import Project
from tests.support.repo import fates

BEFORE = "open()\nwait(1)\nclose()\n"
AFTER = "open()\nwait(2)\nflush()\nclose()\n"


@pytest.mark.parametrize(
    ("later", "answer"),
    [
        (AFTER, True),
        (BEFORE, False),
        (f"import os\n{AFTER}", True),
        (f"import os\n{BEFORE}", False),
        (AFTER.replace("\n", "\r\n    "), True),
        ("open()\nwait(2)\nclose()\n", None),
        ("rewritten()\n", None),
        (b"\0binary", None),
        (None, None),
    ],
)
def test_a_tree_answers_yes_no_or_unknown(repo, later, answer):
    repo.commit("start", {"pump.py": BEFORE})
    fix = repo.commit("fix", {"pump.py": AFTER})
    head = repo.commit("later", {"pump.py": later})
    log = Project(repo.path, offline=True).log
    deltas = log.deltas(log.lookup([fix]).values())
    question = Question(head, deltas[fix].edits)
    assert holds(Diffs(deltas, log.contents, ()), [question]) == {question: answer}


def doubts(release):
    codes = ("no-trace", "unexplained-file", "doubtful-match")
    return [(item.code, item.id or item.subject) for item in release.review if item.code in codes]


def test_a_sound_release_has_nothing_to_review(repo):
    repo.commit("start", {"pump.py": BEFORE}, tag="v1.0.0")
    repo.commit("fix: wait longer (#1)", {"pump.py": AFTER})
    repo.revert(repo.commit("feat: add a gauge (#2)"), tag="v1.1.0")
    assert doubts(repo.draft("v1.1.0")) == []


def test_a_listed_change_that_left_no_trace_is_reviewed(repo):
    repo.commit("start", tag="v1.0.0")
    repo.commit("feat: add a gauge (#1)", {"gauge.py": "x = 1\n"})
    repo.commit("refactor: simplify (#2)", {"gauge.py": None, "pump.py": BEFORE}, tag="v1.1.0")
    assert doubts(repo.draft("v1.1.0")) == [("no-trace", "1")]


def test_a_fix_that_only_the_baseline_has_is_reviewed(repo):
    repo.commit("start", {"pump.py": BEFORE}, tag="v1.0.0")
    repo.branch("release/1.0")
    repo.commit("fix: wait longer (#1)", {"pump.py": AFTER}, tag="v1.0.1")
    repo.switch("main")
    repo.commit("feat: add a gauge (#2)", tag="v1.1.0")
    assert doubts(repo.draft("v1.1.0")) == [("unexplained-file", "pump.py")]


def test_all_that_only_the_baseline_has_is_one_item_and_its_docs_are_none(repo):
    repo.commit("start", tag="v1.0.0")
    repo.branch("release/1.0")
    for number in range(1, 6):
        repo.commit(f"fix: mend part {number} (#{number})", {f"part{number}.py": f"x = {number}\n"})
    repo.commit("docs: say more (#6)", {"docs/pump.md": "More.\n"}, tag="v1.0.1")
    repo.switch("main")
    repo.commit("feat: add a gauge (#7)", tag="v1.1.0")
    (item,) = repo.draft("v1.1.0").review
    assert "#1, #2, #3 and 2 more" in item.message


def test_a_pick_that_its_branch_then_rewrote_is_shipped_beyond_doubt(repo):
    repo.commit("start", {"pump.py": BEFORE}, tag="v1.0.0")
    fix = repo.commit("fix: wait longer (#1)", {"pump.py": AFTER})
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(fix, x=True)
    repo.commit("fix: do without waiting (#2)", {"pump.py": "rewritten()\n"}, tag="v1.0.1")
    repo.switch("main")
    repo.commit("feat: add a gauge (#3)", tag="v1.1.0")
    release = repo.draft("v1.1.0")
    assert (fates(release)["1"], doubts(release)) == ("shipped", [])


def test_upkeep_that_left_no_trace_is_not_worth_a_look(repo):
    repo.commit("start", tag="v1.0.0")
    repo.commit("ci: try a runner (#1)", {"ci/run.sh": "true\n"})
    repo.commit("refactor: simplify (#2)", {"ci/run.sh": None, "pump.py": BEFORE}, tag="v1.1.0")
    assert doubts(repo.draft("v1.1.0")) == []


def test_a_fix_to_a_file_that_was_then_renamed_is_not_called_traceless(repo):
    repo.commit("start", {"pump.c": BEFORE}, tag="v1.0.0")
    repo.commit("refactor: try C++ (#1)", {"pump.c": None, "pump.cpp": BEFORE})
    repo.commit("fix: wait longer (#2)", {"pump.cpp": AFTER})
    repo.commit("refactor: go back to C (#3)", {"pump.cpp": None, "pump.c": f"{AFTER}log()\n"}, tag="v1.1.0")
    assert doubts(repo.draft("v1.1.0")) == []


def test_a_change_that_only_the_baseline_reverted_is_found_where_its_file_moved(repo):
    repo.commit("start", {"pump.py": BEFORE})
    fix = repo.commit("fix: wait longer (#1)", {"pump.py": AFTER})
    repo.commit("refactor: move (#2)", {"pump.py": None, "lib/pump.py": AFTER}, tag="v1.0.0")
    repo.branch("release/1.0")
    revert = f'Revert "fix: wait longer (#1)" (#3)\n\nThis reverts commit {fix}.'
    repo.commit(revert, {"lib/pump.py": BEFORE}, tag="v1.0.1")
    repo.switch("main")
    repo.commit("feat: add a gauge (#4)", tag="v1.1.0")
    release = repo.draft("v1.1.0")
    assert (fates(release)["1"], doubts(release)) == ("listed", [])


def test_a_missing_blob_is_a_warning_and_the_message_stands(repo):
    repo.commit("start", {"pump.py": BEFORE}, tag="v1.0.0")
    repo.commit("fix: wait longer (#1)", {"pump.py": AFTER})
    blob = repo.git("rev-parse", "HEAD:pump.py")
    repo.branch("release/1.0", "v1.0.0")
    repo.commit("Backport PR #1: fix: wait longer (#2)", {"pump.py": f"{AFTER}log()\n"}, tag="v1.0.1")
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    release = repo.draft("v1.0.1")
    assert fates(release) == {"1": "listed"}
    assert "unreadable-patches" in [warning.code for warning in release.warnings]
