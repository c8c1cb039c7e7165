import codecs
import json

import pytest

from tests.support.repo import change


def lines_survive(old, new):
    rest = iter(new.splitlines())
    return all(line in rest for line in old.splitlines())


def test_an_untouched_file_changes_no_notes(editor):
    before = editor.notes()
    editor.curate()
    assert "# #11 fix(router): close leaked sockets\n" in editor.text
    assert "new:" not in editor.text
    assert editor.notes() == before


def test_a_second_run_changes_nothing(editor):
    editor.curate()
    text = editor.text
    report = json.loads(editor.curate("--format", "json").stdout)
    assert (editor.text, report["changed"], report["added"]) == (text, False, [])


def test_a_dry_run_prints_the_diff(editor):
    assert "+highlights:" in editor.curate("--dry-run").stdout
    assert not editor.path.exists()


def test_only_what_is_new_is_added(editor):
    editor.curate()
    editor.edit("text: |-\n      Close leaked sockets", "text:   'Sockets close.'   # ask Bob")
    editor.delete_bullet(12)
    editor.add("# my last word")
    before = editor.text
    editor.repo.commit("fix: flush the log (#14)")
    assert ("Bug Fixes", "Flush the log", (14,)) in editor.bullets()

    editor.curate()
    assert lines_survive(before, editor.text)
    assert editor.text.count("new: true") == 1
    assert [numbers for _, _, numbers in editor.bullets()] == [(11,), (14,), (10,)]
    assert "3 bug fixes" in editor.draft().summary
    assert "Left out of the highlights:\n\n- fix: reject an empty prompt (#12)" in editor.notes()
    assert editor.section(12) is None


def test_a_typed_file_is_complete_and_can_be_added_to(editor):
    typed = "summary: Mine.\nhighlights:\n- {section: Bug Fixes, area: Net, text: Two fixes., numbers: ['#11', 12]}\n"
    editor.write(typed)
    assert editor.bullets() == [("Bug Fixes", "Two fixes.", (11, 12))]
    notes = editor.notes()
    assert "- **Net:** Two fixes. (#11, #12)\n\n## Features\n\n- Stream replies (#10) by @alice\n" in notes

    editor.curate()
    assert editor.text.startswith(typed)
    assert "\n- section: Features\n" in editor.text
    assert editor.notes() == notes


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [(codecs.BOM_UTF8, "utf-8", "\r\n"), (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"), (b"", "utf-8", "\n")],
)
def test_a_file_stays_as_it_was_saved(editor, mark, encoding, newline):
    saved = mark + "---\nsummary: Naïve.\n".replace("\n", newline).encode(encoding)
    path = editor.path.with_name("1.0.1.yml")
    editor.repo.write({path: saved})
    editor.curate()
    assert path.read_bytes().startswith(saved)
    text = path.read_bytes()[len(mark) :].decode(encoding)
    assert text.count("\n") == text.count(newline) > 10
    assert not editor.path.exists()
    assert editor.draft().summary == "Naïve."


def test_titles_stay_text(editor):
    editor.repo.commit("fix: *a: [b] #9 \"c\" 'd' \\ {e} @f <g> (#14)")
    editor.repo.commit("fix: a direct commit")
    before = editor.notes()
    editor.curate()
    assert (editor.notes(), editor.warnings()) == (before, [])


def test_a_release_with_nothing_in_it(editor):
    editor.repo.tag("v1.0.1")
    later = editor.of("v1.0.2")
    later.curate()
    editor.repo.commit("fix: flush the log (#14)")
    later.curate()
    assert later.bullets() == [("Bug Fixes", "Flush the log", (14,))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("highlight: []\n", "Did you mean 'highlights'?"),
        ("changes:\n  11: {category: fixx}\n", "v1.0.1.yaml:2: there is no category 'fixx'"),
        ("changes:\n  11: {}\n  '#11': {}\n", "name the same thing"),
        ("changes:\n  eleven: {}\n", "expected a pull request's number"),
        ("highlights:\n  - numbers: [11]\n", "the key 'text' is missing"),
        ("highlights:\n  - text: Fixed #11 today\n", "would be read as a comment"),
    ],
)
def test_a_broken_file_is_named_and_left_alone(editor, text, message):
    editor.write(text)
    for command in ("draft", "curate"):
        result = editor.command(command)
        assert (result.exit_code, editor.text) == (2, text)
        assert message in result.stderr


@pytest.mark.parametrize("typed", [(10, 14), (14, 10), (14,), (11, 14)])
def test_the_first_curate_of_a_typed_file_keeps_the_order_of_the_page(editor, typed):
    def headings():
        return [line for line in editor.notes().splitlines() if line.startswith("## ")]

    editor.repo.commit("perf: cache the prompt (#14)")
    editor.write("highlights:\n" + "".join(f"  - {{text: Mine., numbers: {number}}}\n" for number in typed))
    before = headings()
    editor.curate()
    assert headings() == before


def test_a_remark_that_a_later_candidate_dropped_stays_out_of_the_final_release(editor):
    editor.of("v1.0.1rc1").write("highlights:\n  - text: Try it.\n  - text: Thanks.\n")
    editor.of("v1.0.1rc2").write("dropped: [Try it., Thanks.]\nhighlights:\n  - text: Thanks.\n")
    assert [text for _, text, numbers in editor.bullets() if not numbers] == ["Thanks."]


def test_a_final_release_inherits_from_its_candidates(editor):
    repo, first, second, final = editor.repo, *map(editor.of, ("v1.1.0rc1", "v1.1.0rc2", "v1.1.0"))
    repo.tag("v1.1.0rc1")
    first.curate()
    first.edit("text: |-\n      Close leaked sockets", "text: Sockets close.")
    first.delete_bullet(12)
    first.add("changes:\n  10: {category: perf}\n")
    repo.commit("fix: flush the log (#14)", tag="v1.1.0rc2")
    second.write("summary: Calmer.\nchanges:\n  10: {summary: Replies stream}\n  14: {hide: true}\n")
    repo.commit("docs: add a guide (#15)")
    inherited = [
        ("Performance", "Replies stream", (10,)),
        ("Bug Fixes", "Sockets close.", (11,)),
        ("Documentation", "Add a guide", (15,)),
    ]
    assert sorted(final.bullets()) == sorted(inherited)
    notes = final.notes()
    assert "\nCalmer.\n" in notes

    final.curate()
    assert (final.notes(), final.warnings()) == (notes, [])
    final.edit("text: |-\n      Sockets close.", "text: No more leaks.")
    final.delete_bullet(15)
    final.curate()
    assert sorted(text for _, text, _ in final.bullets()) == ["No more leaks.", "Replies stream"]


def test_a_candidates_summary_that_names_it_is_not_inherited(editor):
    editor.of("v1.1.0rc1").write("summary: Try 1.1.0rc1 today.\n")
    assert "rc1" not in editor.of("v1.1.0").draft().summary


def test_an_inherited_bullet_for_a_reverted_change(editor):
    editor.repo.tag("v1.1.0rc1")
    editor.of("v1.1.0rc1").write("highlights:\n  - {text: Streams!, numbers: [10]}\n")
    editor.repo.revert("HEAD~3")
    final = editor.of("v1.1.0")
    assert "Streams!" not in final.notes()
    assert "v1.1.0rc1.yaml:2: a bullet cites #10, which is reverted" in final.warnings()[0]
    final.curate()
    assert final.warnings() == []


@pytest.mark.parametrize(
    "text",
    ["changes:\n  11: {summary: Sockets close.}\n", "highlights:\n  - {text: Sockets close., numbers: 11}\n"],
)
@pytest.mark.parametrize("message", [None, "fix(router): close leaked sockets (#11) (#20)"])
def test_a_backport_inherits_its_originals_wording(editor, text, message):
    editor.repo.branch("release/1.0", "v1.0.0")
    editor.repo.pick(editor.repo.sha("main~2"), message=message)
    editor.curate()
    editor.of("v1.1.0").write(text)
    editor.of("v0.9.0").write("changes: {11: [")
    assert change(editor.draft(), 11).summary == "Sockets close."
    assert editor.bullets() == [("Bug Fixes", "Sockets close.", (11,))]
    assert [warning.code for warning in editor.draft().warnings] == ["unreadable-curation"]

    editor.add("changes:\n  11: {summary: Ours}\n")
    assert editor.bullets() == [("Bug Fixes", "Ours", (11,))]


def test_curation_that_only_the_default_branch_has(editor):
    editor.repo.tag("v1.0.1")
    editor.repo.commit("docs: curate (#14)", {".relnotes/releases/v1.0.1.yaml": "summary: Mine.\n"})
    assert editor.warnings() == []
    editor.repo.switch("v1.0.1")
    (warning,) = editor.warnings()
    assert warning.startswith("curation-on-default-branch: main has .relnotes/releases/v1.0.1.yaml")
    assert editor.draft(config="main:.relnotes").summary == "Mine."


def test_a_candidate_reworded_after_the_final_was_curated_is_still_inherited(editor):
    candidate, final = editor.of("v1.1.0rc1"), editor.of("v1.1.0")
    editor.repo.tag("v1.1.0rc1")
    final.curate()
    final.edit("text: |-\n      Reject an empty prompt", "text: Ours.")
    candidate.write(
        "highlights:\n  - {text: Sockets close., numbers: 11}\n  - {text: Theirs., numbers: 12}\n"
    )
    before = final.text
    final.curate()
    assert (final.text, final.warnings()) == (before, [])
    assert sorted(text for _, text, _ in final.bullets()) == ["Ours.", "Sockets close.", "Stream replies"]
    assert "Sockets close. (" in final.command("changelog", "--dry-run").stdout
    final.delete_bullet(11)
    assert sorted(text for _, text, _ in final.bullets()) == ["Ours.", "Stream replies"]


@pytest.mark.parametrize("curated", ["v1.1.0", "v1.1.0rc1"])
def test_a_move_or_an_area_alone_lasts_and_reaches_the_changelog(editor, curated):
    first, final = editor.of(curated), editor.of("v1.1.0")
    editor.repo.tag("v1.1.0rc1")
    first.curate()
    first.edit("area: router", "area: Edge Router")
    first.edit("section: Features", "section: Bug Fixes")
    final.curate()
    lines = final.command("changelog", "--dry-run").stdout.splitlines()
    assert [line[1:] for line in lines if line.startswith(("+###", "+- "))] == [
        "### Fixed",
        "- Stream replies (#10)",
        "- **Edge Router:** Close leaked sockets (#11)",
        "- Reject an empty prompt (#12)",
    ]
    final.edit('11: "fix(router): close leaked sockets"', "11: an older title")
    assert "**Edge Router:** Close leaked sockets" in final.notes()


def test_a_drafted_group_drops_the_words_of_a_number_that_was_removed(editor):
    editor = editor.of("v1.1.0")
    editor.repo.write({".relnotes/categories.yaml": "highlights: {small_release: 1}"})
    editor.repo.commit("feat(cache): add an lru eviction policy (#21)")
    secret = editor.repo.commit("feat(cache): add a secretive eviction policy (#22)")
    editor.curate()
    editor.repo.revert(secret)
    assert editor.warnings()[0].endswith("Remove the number")
    editor.edit("numbers: [21, 22]", "numbers: [21]")
    assert ("Features", "Add an lru eviction policy", (21,)) in editor.bullets()
    assert editor.warnings() == []
