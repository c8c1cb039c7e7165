import json

import pytest

from relnotes.cli.annotations import annotation
from relnotes.features.perf.branch import branch_performance
from relnotes.project.project import Project
from tests.support.lab import CATALOG, CONFIGS, FILE, HISTORY, RECIPE, SITE, entry

KEY = "wren-fp4-g20-lite"
NEW = entry(KEY, "Tune", 7)
GOOD = f"{HISTORY}\n{NEW}"
FIRST = HISTORY.count("\n") + 2


@pytest.fixture
def findings(lab, run):
    def found(text=None, *args):
        if text is not None:
            lab.write({FILE: text})
        result = run(
            "perf",
            "check",
            "--base",
            "main",
            "--pr",
            "7",
            *args,
            "--format",
            "json",
            "-C",
            lab.path,
            "--offline",
        )
        report = json.loads(result.stdout)
        assert result.exit_code == any(each["severity"] == "error" for each in report["findings"])
        return [(each["code"], each["line"]) for each in report["findings"]]

    return found


def test_old_faults_do_not_fail_a_new_entry(findings):
    assert findings(HISTORY) == findings(GOOD) == []


@pytest.mark.parametrize(
    ("new", "code", "offset"),
    [
        (NEW.replace('"Tune"', "Tune: more"), "schema", 3),
        (NEW.replace('"Tune"', '"Tune'), "yaml", 4),
        (NEW.replace('"Tune"', "Tune as in #12"), "yaml", 3),
        (NEW + f"  pr-link: {SITE}/pull/7\n", "yaml", 5),
        (NEW + "  evals_only: true\n", "schema", 5),
        (NEW + "  evals-only: maybe\n", "schema", 5),
        (NEW + "  append-only: true\n  evals-only: true\n", "schema", 5),
        (NEW.replace('\n    - "Tune"', " []"), "schema", 2),
        (NEW.rpartition("  pr-link")[0], "schema", 0),
        (f"- description: [Tune]\n  config-keys: [{KEY}]\n  pr-link: {SITE}/pull/7\n", "schema", 0),
        (NEW.replace(KEY, "dodo-*"), "unknown-key", 1),
        (NEW.replace("pull/7", "pull/8"), "link", 4),
        (NEW.replace("pull/7", "pull/7/files"), "link", 4),
        (NEW.replace("acme", "other"), "link", 4),
        (f"<<<<<<< HEAD\n{NEW}=======\n>>>>>>> main\n", "conflict", 0),
    ],
)
def test_a_fault_in_a_new_entry_has_its_line(findings, new, code, offset):
    assert findings(f"{HISTORY}\n{new}") == [(code, FIRST + offset)]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (HISTORY + NEW, "separator"),
        (f"{HISTORY}\n\n{NEW}", "separator"),
        (f"{HISTORY}  \n{NEW}", "separator"),
        (GOOD[:-1], "final-newline"),
        (f"{GOOD}\n", "final-newline"),
        (f"{GOOD}  \n", "trailing-space"),
        (GOOD.replace("  \n", "\n"), "history-whitespace"),
        (GOOD.replace("\n", "\r\n"), "history-whitespace"),
        (f"\ufeff{GOOD}", "history-whitespace"),
        (GOOD.encode("utf-16"), "history-whitespace"),
        (f"{NEW}\n{HISTORY}", "not-at-end"),
        (HISTORY + "\n" + NEW.replace("    - ", "\t\t- "), "character"),
        (GOOD.replace("pull/7", "pull/7 "), "trailing-space"),
        (GOOD.replace("pull/7", "pull/XXX"), "placeholder"),
        (GOOD.replace(f"{SITE}/pull/7", "XXX"), "placeholder"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_fix_repairs_white_space_and_placeholders(lab, findings, text, code):
    assert code in dict(findings(text))
    assert findings(None, "--fix") == []
    assert lab.text() == GOOD


def test_new_entries_are_one_line_apart(findings):
    assert findings(GOOD + entry(KEY, "More", 7)) == [("separator", FIRST + 5)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GOOD.replace("First sweep", "1st sweep"), ("history-edited", 4)),
        (GOOD.replace(entry("dodo-fp16-g10-swift", "Add the dodo"), ""), ("history-deleted", 8)),
        (GOOD.replace("pull/XXX", "pull/2"), ("mixed-correction", 12)),
        (HISTORY + "  evals-only: true\n", ("history-edited", 18)),
        (HISTORY.replace("pull/3", "pull/three"), ("link", 17)),
    ],
    ids=range(5),
)
def test_what_was_done_to_history_is_reported_and_not_undone(lab, findings, text, expected):
    assert findings(text, "--fix") == [expected]
    assert lab.text() == text


def test_a_link_alone_may_be_corrected(findings):
    assert findings(HISTORY.replace("pull/XXX", "pull/2").replace("pull/1  ", "pull/9")) == []


def test_a_placeholder_fails_once_there_is_a_pull_request(lab, perf):
    lab.add_entry(KEY, "Tune")
    perf("check")
    perf("check", "--strict", status=1)
    perf("check", "--pr", "7", status=1)


def test_changed_configs_must_be_covered(lab, findings):
    lab.change("swift:v1.0", "swift:v1.1", -1)
    lab.commit("Tune", {RECIPE: "batch: 2\n"})
    assert findings() == [("uncovered", 1), ("uncovered", 12), ("uncovered", 17)]
    assert findings(f"{GOOD}\n{entry('heron-*', 'Bump', 7)}") == []


def test_a_retired_key_is_described_not_listed(lab, findings):
    lab.write({CATALOG: CONFIGS.partition("# Disaggregated.")[0]})
    assert findings() == []
    assert findings(GOOD) == [("unknown-key", FIRST + 1)]
    assert findings(f"{HISTORY}\n{entry('heron-*', f'Retire {KEY}', 7)}") == []


@pytest.mark.parametrize(("line", "codes"), [("Speculate", ["retired-unsaid"]), (f"Rename {KEY}.", [])])
def test_a_longer_key_does_not_tell_of_a_retired_one(lab, findings, line, codes):
    lab.change(KEY, f"{KEY}-mtp")
    assert [code for code, _ in findings(f"{HISTORY}\n{entry(f'{KEY}-mtp', line, 7)}")] == codes


def test_a_branch_that_is_behind_or_merging_deletes_nothing(lab, findings):
    lab.commit("Unrelated")
    lab.switch("main")
    lab.change("swift:v1.0", "swift:v1.1")
    lab.add_entry("heron-fp8-g10-swift", "Theirs", 5)
    lab.switch("topic")
    assert findings() == []
    lab.git("merge", "--no-commit", "main")
    assert findings() == []


def test_a_bare_clone_is_checked_at_a_commit(lab, perf, tmp_path):
    lab.add_entry("dodo", "Tune", 7)
    bare = lab.clone(tmp_path / "bare", "--bare")
    assert (
        "matches no config" in perf("check", "--base", "main", "--head", "topic", repo=bare, status=1).stdout
    )


def test_findings_are_annotations_in_actions(lab, perf):
    lab.add_entry("dodo", "Tune", 7)
    assert "::error" not in perf("check", status=1).output
    output = perf("check", status=1, env={"GITHUB_ACTIONS": "true"}).stdout
    assert (
        f"\n::error file={FILE},line={FIRST + 1},title=perf check (unknown-key)::'dodo' matches no config%0A"
        in output
    )


def test_an_annotation_cannot_be_broken_out_of():
    assert annotation("notice", "5%\r\n::stop", file="a,b:c") == "::notice file=a%2Cb%3Ac::5%25%0D%0A::stop"


def test_a_preview_gets_the_entries_and_the_gaps(lab, repo):
    lab.change("swift:v1.0", "swift:v1.1")
    lab.add_entry(KEY, "Tune")
    found = branch_performance(Project(lab.path, offline=True), "main", "topic", 7)
    assert [(note.keys, note.number) for note in found.notes] == [((KEY,), 7)]
    assert found.uncovered == ("heron-fp8-g10-swift",)
    repo.commit("Start")
    assert branch_performance(Project(repo.path, offline=True), "main", "main") is None
