import pytest

from tests.support.repo import change, fates


def test_rulings_show_through_drafted_bullets(editor):
    editor.curate()
    editor.add(
        "changes:\n  10: {category: Performance}\n  11: {summary: Close *leaked*}\n  12: {hide: internal}\n"
    )
    assert editor.bullets() == [
        ("Bug Fixes", "Close *leaked*", (11,)),
        ("Performance", "Stream replies", (10,)),
    ]
    assert change(editor.draft(), 12).reason == "hidden in the curation file: internal"
    assert editor.warnings() == []
    for shape in ("patch", "full"):
        notes = editor.command("draft", "--template", shape).stdout
        assert not any(trace in notes for trace in ("#12", "empty prompt", "Bob"))


@pytest.mark.parametrize("ruling", ["{hide: true}", "{summary: No empty prompts}", "{category: docs}"])
def test_a_ruling_splits_a_drafted_group(editor, ruling):
    editor.curate()
    editor.edit("numbers: [11]", "numbers: [11, 12]")
    editor.delete_bullet(12)
    editor.add(f"changes:\n  12: {ruling}\n")
    assert ("Bug Fixes", "Close leaked sockets", (11,)) in editor.bullets()


def test_a_bullet_that_a_person_moved_stays_there(editor):
    editor.curate()
    editor.edit("section: Features", "section: Of Note")
    editor.add("changes:\n  10: {category: perf}\n")
    assert editor.section(10) == "Of Note"


def test_a_persons_bullet_outranks_a_rewording(editor):
    editor.write("highlights:\n  - {text: Mine, numbers: [11]}\nchanges:\n  11: {summary: Other}\n")
    assert editor.bullets() == [("Bug Fixes", "Mine", (11,))]


@pytest.mark.parametrize(
    "text",
    [
        "changes: {13: {hide: false}}",
        "changes: {13: {category: fix}}",
        "highlights: [{text: A, numbers: 13}]",
    ],
)
def test_noise_can_be_listed(editor, text):
    editor.write(text)
    assert fates(editor.draft())["13"] == "listed"


def test_a_change_is_named_by_its_landing_number_or_its_sha(editor):
    repo = editor.repo
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(repo.sha("main~2"), message="fix(router): close leaked sockets (#11) (#20)")
    sha = repo.commit("fix: by hand")
    editor.write(f"highlights:\n  - {{text: Both, numbers: [20, '{sha[:10]}']}}\n")
    assert f"- Both (#11 via #20, {sha[:7]})\n" in editor.notes()
    repo.write({".relnotes/config.yaml": "cite: backport\n"})
    assert f"- Both (#20, {sha[:7]})\n" in editor.notes()


@pytest.mark.parametrize(("value", "original"), [("none", None), ("null", None), ("[]", None), ("12", 12)])
def test_a_backport_match_is_corrected(editor, value, original):
    editor.repo.branch("release/1.0", "v1.0.0")
    editor.repo.pick(editor.repo.sha("main~2"), message="fix(router): close leaked sockets (#11) (#20)")
    editor.write(f"changes:\n  20: {{original: {value}}}\n")
    assert [(c.number, c.original) for c in editor.draft().changes] == [(20, original)]
    assert editor.warnings() == []


def test_a_revert_match_is_corrected(editor):
    editor.repo.revert("HEAD~3", 'Revert "feat: stream replies (#10)" (#14)')
    editor.repo.commit("fix: accept any prompt after all (#15)")
    editor.write("changes:\n  14: {reverts: none}\n  15: {reverts: 12}\n  11: {shipped: true}\n")
    found = fates(editor.draft())
    assert [found[name] for name in ("10", "11", "12", "15")] == ["listed", "shipped", "reverted", "reverted"]


def test_a_reverted_change_is_not_announced_by_an_old_bullet(editor):
    editor.curate()
    editor.repo.revert("HEAD~3", 'Revert "feat: stream replies (#10)" (#14)')
    (warning,) = editor.warnings()
    assert "a bullet cites #10, which is reverted by #14" in warning
    assert "Stream replies" not in editor.notes()
    assert editor.command("draft", "--strict").exit_code == 1


def test_a_bullet_that_cites_a_stranger_keeps_its_words(editor):
    editor.write("highlights:\n  - {text: Mine, numbers: [11, 99]}\nchanges:\n  98: {hide: true}\n")
    assert editor.bullets() == [("Bug Fixes", "Mine", (11,))]
    ruling, bullet = editor.warnings()
    assert "v1.0.1.yaml:4: #98 is not in v1.0.1" in ruling
    assert "v1.0.1.yaml:2: a bullet cites #99, which is not in v1.0.1" in bullet


def test_what_a_path_filter_leaves_out_is_not_stale(editor):
    editor.curate()
    release = editor.draft(paths=["src/module_3.py"])
    assert ([h.numbers for h in release.highlights], release.warnings) == ([(11,)], ())


def retitle(repo, title):
    repo.git("commit", "-q", "--amend", "-m", title)


@pytest.mark.parametrize("by_ruling", [True, False])
def test_a_title_that_changed_after_its_rewording(editor, by_ruling):
    editor.repo.commit("fix: flush the log (#14)")
    editor.curate()
    if by_ruling:
        editor.add("changes:\n  14: {summary: Mine}\n")
    else:
        editor.edit("text: |-\n      Flush the log", "text: Mine")
    assert editor.warnings() == []
    retitle(editor.repo, "fix: drop the log (#14)")
    editor.curate()
    assert "title has changed from 'fix: flush the log' to 'fix: drop the log'" in editor.warnings()[0]
    assert "Mine (#14)" in editor.notes()
    editor.edit('"fix: flush the log"', '"fix: drop the log"')
    assert editor.warnings() == []


def test_a_drafted_bullet_follows_its_title(editor):
    editor.repo.commit("fix: flush the log (#14)")
    editor.curate()
    retitle(editor.repo, "fix: drop the log (#14)")
    assert ("Bug Fixes", "Drop the log", (14,)) in editor.bullets()
    assert editor.warnings() == []


def pin(editor, ferry, number, **options):
    files = {"requirements.txt": f"ferry=={ferry}\nraft=={ferry}\noar=={ferry}\n"}
    editor.repo.commit(f"build: move pins (#{number})", files, **options)


def test_pins_are_annotated_corrected_and_hidden(editor):
    pin(editor, "1.0", 14, tag="v1.0.1")
    pin(editor, "1.1", 15)
    later = editor.of("v1.0.2")
    later.write(
        "pins:\n  Ferry: {note: on *all* images}\n  raft: {value: 1.10}\n  oar: {hide: true}\n  fery: {note: x}\n"
    )
    pins = {p.name: (p.new, p.note) for p in later.draft().pins}
    assert pins == {"ferry": ("1.1", "on *all* images"), "raft": ("1.10", None)}
    assert "have no pin 'fery'. Did you mean 'ferry'?" in later.warnings()[0]


def test_a_candidates_corrected_pin_holds_until_it_moves(editor):
    pin(editor, "1.0", 14, tag="v1.0.1")
    pin(editor, "1.1", 15, tag="v1.1.0rc1")
    editor.of("v1.1.0rc1").write("pins:\n  raft: {value: 1.1b, note: patched}\n")

    def raft():
        return next((p.new, p.note) for p in editor.of("v1.1.0").draft().pins if p.name == "raft")

    assert raft() == ("1.1b", "patched")
    pin(editor, "1.2", 16)
    assert raft() == ("1.2", "patched")


def test_replacing_a_text_throughout_the_file_is_no_change_of_title(editor):
    editor.repo.commit("Fix the log (#14)")
    editor.curate()
    editor.write(editor.text.replace("Fix the log", "The log is flushed"))
    assert ("Bug Fixes", "The log is flushed", (14,)) in editor.bullets()
    assert editor.warnings() == []


def test_a_change_that_a_person_cites_leaves_its_drafted_bullet(editor):
    editor.curate()
    editor.edit(
        "text: |-\n      Close leaked sockets\n    numbers: [11]", "text: Both\n    numbers: [11, 12]"
    )
    editor.edit("numbers: [10]", "numbers: []")
    assert editor.bullets() == [("Bug Fixes", "Both", (11, 12))]
    assert editor.warnings() == []


def test_only_the_first_candidate_says_what_has_shipped(editor):
    editor.repo.tag("v1.1.0rc1", ref="HEAD~2")
    editor.repo.tag("v1.1.0rc2")
    editor.of("v1.1.0rc1").write("changes: {11: {shipped: true}}")
    editor.of("v1.1.0rc2").write("changes: {12: {shipped: true}}")
    found = fates(editor.of("v1.1.0").draft())
    assert (found["11"], found["12"]) == ("shipped", "listed")


@pytest.mark.parametrize(
    ("ruling", "problem"),
    [
        ("11: {original: none}", None),
        ("11: {original: 12}", None),
        ("99: {original: none}", "#99 is not in v1.0.1, so its ruling has no effect"),
        ("99: {original: 12, hide: true}", "#99 is not in v1.0.1, so its ruling has no effect"),
        ("20: {reverts: 99}", "#20 is said to revert #99, which is not in v1.0.1"),
    ],
)
def test_a_mistyped_correction_is_told_from_one_that_renames_its_change(editor, ruling, problem):
    editor.repo.branch("release/1.0", "v1.0.0")
    editor.repo.pick(editor.repo.sha("main~2"), message="fix(router): close leaked sockets (#11) (#20)")
    editor.write(f"changes:\n  {ruling}\n")
    assert [warning.partition("yaml:2: ")[2] for warning in editor.warnings()] == [problem] * bool(problem)


def test_a_ruling_denies_what_the_code_seems_to_break(editor):
    files = {"pyproject.toml": '[project]\nname = "kettle"\n', "kettle/__init__.py": "def pour(): ...\n"}
    editor.repo.commit("Start", files, tag="v1.1.0")
    editor.repo.commit("fix: tidy up (#20)", {"kettle/__init__.py": "def boil(): ...\n"})
    editor = editor.of("v1.2.0")
    editor.write("changes: {20: {deprecation: false}}")
    assert "Removed `kettle.pour`" in editor.notes()
    editor.write("changes: {20: {breaking: false}}")
    assert "breaking" not in editor.notes().lower()


def test_a_correction_may_name_commits_by_their_full_shas(editor):
    tried, undone, old = map(editor.repo.commit, ("feat: try a cache", "fix: do without", "fix: as of old"))
    editor.write(f"changes:\n  {undone}: {{reverts: {tried}}}\n  {old}: {{shipped: true}}\n")
    found = fates(editor.draft())
    assert [found[sha[:7]] for sha in (tried, undone, old)] == ["reverted", "reverted", "shipped"]
