import pytest

import relnotes
from tests.outputs.verify.conftest import PROJECT

SITE = "https://github.example/acme/kettle"


def test_each_untrue_entry_has_its_line_its_proof_and_a_remedy(kettle, check):
    text = "# Notes\n\n- A spout (#2)\n- A timer\n  (#4)\n- A light (#9)\n- The tap (#3)\n- A handle (#1)\n"
    assert check(text) == [
        ("reverted", 4),
        ("not-in-release", 9),
        ("already-shipped", 3),
        ("already-shipped", 1),
    ]
    reverted, absent, *_ = check.result.findings
    assert (reverted.line, kettle.message(reverted.commit)[-4:]) == (5, "(#6)")
    assert (absent.line, absent.commit) == (6, kettle.sha("main"))
    assert all(finding.remedy for finding in check.result.findings)


def test_an_earlier_revert_that_was_undone_is_found_with_what_undid_it(repo, check):
    repo.commit("Start")
    bell = repo.commit("feat: add a bell (#1)")
    silence = repo.revert(bell, 'Revert "feat: add a bell (#1)" (#2)')
    again = repo.revert(silence, 'Reapply "feat: add a bell (#1)" (#3)')
    repo.commit("fix: oil the hinge (#4)", tag="v1.0.0")
    repo.commit("fix: close the tap (#5)", tag="v1.1.0")
    assert check("- A quiet kettle (#2)") == [("reverted", 2)]
    assert check.result.findings[0].commit == again


def test_only_strict_fails_for_what_is_merely_old(kettle, check):
    for strict in (False, True):
        assert check("- The tap (#3)", strict=strict) == [("already-shipped", 3)]
        assert check.result.ok is not strict


def test_a_patch_holds_a_backport_under_either_number(kettle, check):
    assert check("- The tap (#3)\n- The tap (#7)\n- No whistle (#5)", "v1.0.1") == [("not-in-release", 5)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.md", f"- A timer ([#4]({SITE}/pull/4))"),
        ("notes.md", f"* A timer by @ada in {SITE}/pull/4"),
        ("notes.md", f"- A timer [timer]\n\n[timer]: {SITE}/pull/4/files"),
        ("notes.md", "- A timer (acme/kettle#4)"),
        ("notes.md", "- A timer (GH-4)"),
        ("notes.md", "- A timer {pr}`4`"),
        ("notes.md", "| Timer | #4 |"),
        ("notes.rst", "* A timer (:pr:`4`)"),
        ("notes.rst", "* A timer (:pull:`2,4`)"),
        ("notes.rst", f"* `#4 <{SITE}/pull/4>`__: a timer"),
        ("notes.rst", f"* A timer (`#4`_)\n\n.. _#4: {SITE}/pull/4"),
        ("NEWS", "* A timer (:gh:`4`)"),
    ],
)
def test_a_number_is_read_however_it_is_written(kettle, check, name, text):
    assert check(text, name=name) == [("reverted", 4)]


@pytest.mark.parametrize(
    "text",
    [
        "- A spout, as issue #77 asked (#2)",
        "- A timer (other/clock#4)",
        "- A timer ([#4](https://github.example/other/clock/pull/4))",
        "- The colour is now `#4`",
        "> ~~~\n> #4\n> ~~~\n\n1. ```\n   #9\n\n   ```",
        "```\n#4\n```\n<!-- #9 -->",
        "## Known issues\n\n- The timer of #4 drifts; #9 mends it",
        "- It is dark. This will be fixed by #9",
        "- The timer (#4) was reverted",
        "### Reverted\n\n- A timer (#4)",
        "- A timer (#4)\n- Take the timer out (#6)",
        "- Stop the whistle, a regression from #1 (#5)",
        "- The tap (#3), already released in v1.0.1",
        "## New Contributors\n\n- @ada made their first contribution in #4",
    ],
)
def test_what_announces_nothing_untrue_is_no_finding(kettle, check, text):
    assert check(text) == []


def test_a_change_that_landed_again_may_go_by_its_first_number(repo, check):
    repo.commit("Start", tag="v1.0.0")
    light = repo.commit("feat: add a light (#1)")
    repo.revert(light, 'Revert "feat: add a light (#1)" (#2)')
    repo.pick(light, message='Reland "feat: add a light" (#3)', tag="v1.1.0")
    assert check("- A light (#1)") == []


def test_an_unmarked_backport_inside_other_work_passes(repo, check):
    repo.commit("Start", {"tap.py": "a = 1\n"}, tag="v1.0.0")
    fixed = "a = 1\nclose_the_tap()\ndrain_the_pipe()\n"
    repo.commit("fix: close the tap (#1)", {"tap.py": fixed})
    repo.branch("release/1.0", "v1.0.0")
    repo.commit("Odds and ends (#2)", {"tap.py": f"b = 2\n{fixed}", "lid.py": "c = 3\n"}, tag="v1.0.1")
    assert check("- The tap closes (#1)", "v1.0.1") == []


def test_a_rewritten_backport_is_in_doubt_and_passes(repo, check):
    repo.commit("Start", {"tap.py": "a = 1\n"}, tag="v1.0.0")
    repo.commit("fix: close the tap when the kettle is full (#1)", {"tap.py": "a = 1\nclose_the_tap()\n"})
    repo.branch("release/1.0", "v1.0.0")
    repo.commit(
        "Mend it here too (#2)\n\nLike #1, for old taps.", {"tap.py": "a = 1\nshut(0)\n"}, tag="v1.0.1"
    )
    assert check("- The tap closes (#1)", "v1.0.1") == []
    assert "doubtful-history" in [warning.code for warning in check.result.warnings]


def test_old_work_that_was_rewritten_since_is_not_called_reverted(repo, check):
    repo.commit("Start", {"tap.py": "a = 1\n"})
    repo.commit("feat: add a tap (#1)", {"tap.py": "a = 1\nopen_the_tap()\n"}, tag="v1.0.0")
    repo.commit("feat: use a valve (#2)", {"tap.py": "a = 1\n", "valve.py": "turn()\n"}, tag="v1.1.0")
    assert check("- A valve (#2) takes over from #1") == []


def test_a_feature_is_still_news_after_a_patch_took_one_fix_from_it(repo, check):
    repo.commit("Start", {"tap.py": "a = 1\n"}, tag="v1.0.0")
    fix = {"tap.py": "a = 1\nclose_the_tap()\n"}
    mixer = {"tap.py": f"{fix['tap.py']}mix(hot, cold)\n", "hot.py": "heat()\n", "cold.py": "chill()\n"}
    repo.commit("feat: add a mixer (#1)", mixer)
    repo.branch("release/1.0", "v1.0.0")
    repo.commit("fix: close the tap (#2)\n\nCherry-picked from #1.", fix, tag="v1.0.1")
    repo.switch("main")
    repo.commit("docs: explain the mixer (#3)", tag="v1.1.0")
    assert check("- A mixer (#1)") == []


def test_on_gitlab_a_hash_is_an_issue(repo, check):
    repo.git("remote", "add", "origin", "git@gitlab.example:acme/kettle.git")
    repo.commit("Start", tag="v1.0.0")
    repo.commit("feat: add a spout (!1)", tag="v1.1.0")
    repo.commit("feat: add a light (!2)")
    assert check("- A spout (!1), for #2") == []
    assert check("- A light (!2)") == [("not-in-release", 2)]


@pytest.mark.parametrize(
    ("text", "is_wrong"),
    [
        ("- Upgrade ferry to 1.5.0", True),
        ("- **ferry**: `1.2.0` → `1.3.0`", True),
        ("| Dependency | Version |\n|---|---|\n| ferry | 1.3.0 |", True),
        ("- Upgrade ferry from 1.2.0 to 1.4.0", False),
        ("- Upgrade ferry to v1.4", False),
        ("- Fix a crash with ferry 0.9.1", False),
        ("- Upgrade to ferry 1.3.0 or later", False),
        ("- For the turbo mode, you need to upgrade ferry to 2.0.0", False),
        ("- Upgrade barge to 9.0.0", False),
    ],
)
def test_a_stated_version_must_be_the_pins_at_one_end(kettle, check, text, is_wrong):
    assert check(text) == [("wrong-pin", None)] * is_wrong


@pytest.mark.parametrize(
    ("file", "is_wrong"), [("release/install.sh", False), ("docs/ferry.md", True), ("HISTORY", True)]
)
def test_a_script_that_installs_the_version_raises_a_doubt_and_a_note_does_not(kettle, check, file, is_wrong):
    kettle.commit("Fetch more (#10)", {file: "fetch ferry 1.9.0\n"})
    assert check("- Upgrade ferry to 1.9.0", "v1.2.0") == [("wrong-pin", None)] * is_wrong


def test_each_change_of_a_batch_on_one_line_is_a_finding(repo, check):
    repo.commit("Start", tag="v1.0.0")
    fixes = [repo.commit("fix: close the tap (#1)"), repo.commit("fix: stop the whistle (#2)")]
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(*fixes, message="[Cherry-pick] PRs #1 #2 (#3)")
    repo.revert(repo.sha("HEAD"), tag="v1.0.1")
    assert check("- Two fixes (#1, #2)", "v1.0.1") == [("reverted", 1), ("reverted", 2)]


def test_a_list_may_record_each_step_of_a_pin_but_not_stop_short(kettle, check):
    for number, version in ((10, "1.5.0"), (11, "1.6.0")):
        kettle.commit(f"Bump ferry to {version} (#{number})", {"pyproject.toml": PROJECT.format(version)})
    assert check("- Bump ferry to 1.5.0 (#10)\n- Bump ferry to 1.6.0 (#11)", "v1.2.0") == []
    assert check("- We now ship with less. Upgraded ferry to 1.5.0", "v1.2.0") == [("wrong-pin", None)]


def test_what_users_must_know_is_mentioned_by_number_or_in_words(repo, check):
    repo.commit("Start", tag="v1.0.0")
    repo.commit("feat!: drop the gas burner (#1)")
    repo.commit("fix(security): mend CVE-2024-0001 (#4)", {"poetry.lock": "ferry 2\n"})
    repo.commit("feat: deprecate the whistle (#2)")
    repo.commit("fix(security): escape the label (#3)\n\nFixes #30.", tag="v1.1.0")
    assert check("Nothing much.") == [("unmentioned", 1), ("unmentioned", 2), ("unmentioned", 3)]
    assert check.result.ok
    assert check("- We dropped the gas burner\n- Quieter (#2)\n- Safer (#30)") == []


@pytest.mark.parametrize("template", [None, "full", "patch"])
@pytest.mark.parametrize("shipped", ["omit", "mark", "list"])
def test_our_own_drafts_verify(train, tmp_path, template, shipped):
    config = train.path / ".relnotes/config.yaml"
    config.write_text(f"{config.read_text()}\nshipped: {shipped}\n")
    for version in ("v1.3.1", "v1.4.0"):
        text = relnotes.render_notes(train.draft(version), repo=train.path, template=template)
        (tmp_path / "notes.md").write_text(text, "utf-8")
        result = relnotes.verify(version, repo=train.path, offline=True, notes=tmp_path / "notes.md")
        assert (result.findings, result.checked > 0) == ((), True)
