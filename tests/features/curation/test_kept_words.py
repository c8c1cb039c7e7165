"""What an editor does to a curation file shows in the notes and the changelog, or draws a warning."""

import pytest


def test_curating_again_leaves_the_notes_in_their_order(editor):
    editor.repo.commit("docs: explain the cache (#20)", tag="v1.1.0")
    editor.repo.commit("docs: explain the pool (#21)")
    editor = editor.of("v1.2.0")
    editor.curate()
    editor.repo.commit("feat: stream tool calls (#22)")
    editor.repo.commit("build(deps): bump ferry from 1.0 to 1.1 (#23)")
    before = editor.bullets()
    editor.curate()
    assert editor.bullets() == before
    assert [section for section, _, _ in before[:2]] == ["Features", "Documentation"]


@pytest.mark.parametrize("text", ["Prompts: none is empty", "As in #1811", "`prompt` is checked", "[a] 'b"])
def test_a_text_can_be_retyped_with_no_thought_for_yaml(editor, text):
    editor.curate()
    editor.edit("Reject an empty prompt", text)
    editor.edit(editor.draft().summary, text)
    assert ("Bug Fixes", text, (12,)) in editor.bullets()
    assert editor.draft().summary == text


def test_the_summary_counts_what_was_moved_under_breaking_changes(editor):
    editor.curate()
    editor.write(editor.text.replace("section: Bug Fixes", "section: Breaking Changes"))
    assert editor.draft().summary.endswith("including 2 breaking changes.")
    editor.add("changes: {11: {breaking: true}}\n")
    assert editor.draft().summary.endswith("including 2 breaking changes.")


def test_a_rewording_whose_bullet_was_deleted_draws_a_warning(editor):
    editor.curate()
    editor.add("changes: {12: {summary: Refuse empty prompts}}\n")
    assert editor.warnings() == []
    editor.delete_bullet(12)
    (warning,) = editor.warnings()
    assert "#12 is reworded, but its bullet was deleted" in warning


@pytest.mark.parametrize(
    ("name", "text", "is_meant"),
    [
        ("releases/unreleased.yaml", "changes: {12: {hide: true}}", True),
        ("releases/unreleased.yaml", "summary: Mine.", True),
        ("releases/v1.0.1.yaml", "summary: Mine.", True),
        ("releases/v2.0.0.yaml", "changes: {12: {hide: true}}", True),
        ("v1.1.0.yaml", "summary: Mine.", True),
        ("releases/1.1.0.yaml.txt", "summary: Mine.", True),
        ("releases/unreleased.yaml", "changes: {99: {hide: true}}", False),
        ("releases/v2.0.0.yaml", "summary: Mine.", False),
        ("releases/v1.0.0.yaml", "changes: {12: {hide: true}}", False),
    ],
)
def test_words_that_were_saved_under_another_name_are_not_passed_over(editor, name, text, is_meant):
    editor.repo.write({f".relnotes/{name}": text})
    warnings = editor.of("v1.1.0").warnings()
    assert [f"unused-curation: .relnotes/{name} " in each for each in warnings] == [True] * is_meant


def changelog(editor):
    assert editor.command("changelog").exit_code == 0
    return (editor.repo.path / "CHANGELOG.md").read_text()


def test_a_deleted_bullet_stays_out_of_the_changelog(editor):
    editor.curate()
    editor.delete_bullet(12)
    text = changelog(editor)
    assert ("#11" in text, "#12" in text) == (True, False)


def test_a_blank_page_takes_nothing_out_of_the_changelog(editor):
    editor.write("drafted_bullets: none\ntaken_out: [12]\n")
    text = changelog(editor)
    assert ("#11" in text, "#12" in text) == (True, False)


def test_a_persons_bullet_leaves_an_authors_second_note_in_the_changelog(editor):
    notes = {"changelog.d/20.bugfix.md": "Drains.\n", "changelog.d/20.feature.md": "Refills.\n"}
    editor.repo.commit("fix: drain (#20)", notes)
    editor.write("highlights: [{text: Mine., numbers: [20]}]\n")
    (change,) = (each for each in editor.draft().changes if each.notes)
    text = changelog(editor)
    assert [words in text for words in ("Mine.", *(note.text for note in change.notes))] == [
        True,
        False,
        True,
    ]


def test_the_changelog_warns_where_the_curation_is_not_found(editor):
    editor.repo.branch("release/1.0")
    editor.repo.switch("main")
    editor.repo.commit("docs: curate", {editor.path: "summary: Mine.\n"})
    editor.repo.switch("release/1.0")
    editor.repo.write({".relnotes/releases/unreleased.yaml": "summary: Also mine.\n"})
    warnings = editor.command("changelog").stderr
    assert "[curation-on-default-branch]" in warnings and "[unused-curation]" in warnings


def test_a_release_joins_the_list_of_an_unreleased_section_that_was_edited(editor):
    editor.run("changelog", "-C", editor.repo.path, "--offline")
    file = editor.repo.path / "CHANGELOG.md"
    file.write_text(file.read_text().replace("Reject an empty prompt", "Mine"))
    editor.repo.commit("fix: flush the log (#14)")
    assert "- Mine (#12)\n- Flush the log (#14)\n" in changelog(editor)


def test_curating_the_final_keeps_a_rewording_of_what_its_candidate_passed_over(editor):
    editor.repo.commit("feat: sing (#20)", {"changelog.d/20.feature.md": "It sings.", "song.rs": ""})
    candidate, final = editor.of("v1.1.0rc1"), editor.of("v1.1.0")
    candidate.curate()
    candidate.add("changes: {12: {summary: Refuse empty prompts}}\n")
    editor.repo.tag("v1.1.0rc1")
    before = final.bullets()
    assert ("Bug Fixes", "Refuse empty prompts", (12,)) in before
    for _ in range(2):
        final.curate()
        assert (final.bullets(), final.warnings()) == (before, [])


@pytest.mark.parametrize("form", ["  12:\n    summary: {}", "  12: {{summary: {}}}"])
@pytest.mark.parametrize(
    "text", ["`run` works", "**Now** it works", "API: it works", "[Docs](a.md) work", "@ada did it"]
)
def test_text_that_yaml_refuses_draws_the_advice_to_quote_it(editor, form, text):
    editor.write(f"changes:\n{form.format(text)}\n")
    assert "in quotes" in editor.command("draft").stderr


def test_a_comma_that_cuts_a_text_short_is_named(editor):
    editor.write("changes:\n  12: {summary: Pots, pans}\n")
    assert "a comma ends a value" in editor.command("draft").stderr


@pytest.mark.parametrize("holder", ["v1.0.1", "v1.0.1rc1"])
def test_a_rewording_behind_a_persons_bullet_draws_a_warning(editor, holder):
    editor.write("changes: {12: {summary: Refuse empty prompts}}\n")
    bullet = "highlights: [{text: Mine., numbers: 12}]\n"
    editor.add(bullet) if holder == editor.version else editor.of(holder).write(bullet)
    (warning,) = editor.warnings()
    assert "v1.0.1.yaml:1: #12 is reworded, but a bullet that a person wrote" in warning
    editor.of(holder).edit("Mine.", "We refuse empty prompts.")
    assert editor.warnings() == []


def test_what_a_candidate_words_or_moves_reaches_a_final_that_was_curated_first(editor):
    editor.repo.commit("feat: sing (#20)", {"changelog.d/20.feature.md": "It sings.", "song.rs": ""})
    candidate, final = editor.of("v1.1.0rc1"), editor.of("v1.1.0")
    final.curate()
    assert "\n  - 12 " in final.text.partition("passed_over:")[2]
    candidate.curate()
    candidate.edit("section: Features", "section: Music")
    candidate.edit("highlights:\n", "highlights:\n  - {text: Mine., numbers: 12}\n")
    for _ in range(2):
        assert sorted(final.bullets()) == [("Bug Fixes", "Mine.", (12,)), ("Music", "It sings.", (20,))]
        final.curate()


def test_a_candidates_words_behind_a_moved_bullet_draw_a_warning(editor):
    editor.curate()
    editor.edit("section: Features", "section: Streaming")
    editor.of("v1.0.1rc1").write("highlights: [{text: Mine., numbers: 10}]\n")
    (warning,) = editor.warnings()
    assert "v1.0.1rc1.yaml:1: these words are not printed" in warning
    editor.edit("      Stream replies", "      Also mine.")
    assert editor.warnings() == []


@pytest.mark.parametrize(
    "remedy", [("highlights:\n", "highlights:\n  - text: Later.\n"), ("seen:", "dropped: Later.\nseen:")]
)
def test_a_remark_that_came_after_the_final_was_curated_draws_a_warning(editor, remedy):
    editor.of("v1.0.1rc1").write("highlights: [{text: Early.}]\n")
    editor.curate()
    editor.edit("      Early.", "      Reworded.")
    editor.of("v1.0.1rc2").write("highlights: [{text: Later.}]\n")
    editor.curate()
    (warning,) = editor.warnings()
    assert "v1.0.1rc2.yaml:1: this remark is not printed" in warning
    editor.edit(*remedy)
    assert editor.warnings() == []


def test_words_under_another_name_are_named_until_the_release_has_them(editor):
    unreleased = editor.of("unreleased")
    unreleased.curate()
    editor.curate()
    assert editor.warnings() == []
    unreleased.edit("      Stream replies", "      Mine.")
    (warning,) = editor.warnings()
    assert warning.startswith("unused-curation: .relnotes/releases/unreleased.yaml")
    editor.edit("      Stream replies", "      Mine.")
    assert editor.warnings() == []


def test_a_candidates_words_are_named_when_its_release_gets_another_number(editor):
    editor.of("v1.1.0rc1").write("highlights: [{text: Mine., numbers: 12}]\n")
    editor.repo.tag("v1.1.0rc1")
    (warning,) = editor.of("v2.0.0").warnings()
    assert warning.startswith("unused-curation: .relnotes/releases/v1.1.0rc1.yaml")


def test_curating_a_typed_file_keeps_a_rewording_of_what_the_draft_passes_over(editor):
    editor.repo.commit("feat: sing (#20)", {"changelog.d/20.feature.md": "It sings.", "song.rs": ""})
    for number in range(21, 45):
        editor.repo.commit(f"fix: mend part {number} (#{number})")
    editor.repo.commit("ci: cache the wheels (#50)", {".github/workflows/ci.yml": ""})
    editor = editor.of("v1.1.0")
    editor.write("highlights: [{text: Mine., numbers: 10}]\nchanges: {50: {summary: Faster checks}}\n")
    for _ in range(2):
        assert (editor.notes().count("Faster checks"), editor.warnings()) == (1, [])
        editor.curate()


@pytest.mark.parametrize("key", ["summary", "upgrade"])
def test_a_rulings_words_for_a_reverted_change_draw_a_warning(editor, key):
    editor.write(f"changes: {{12: {{{key}: Mine.}}}}\n")
    editor.repo.revert(editor.repo.sha("HEAD~1"))
    (warning,) = editor.warnings()
    assert "v1.0.1.yaml:1: #12 is reverted by" in warning


def test_writing_every_release_warns_where_the_curation_is_not_found(editor):
    editor.repo.tag("v1.0.1")
    editor.repo.commit("docs: curate", {editor.path: "summary: Mine.\n"})
    editor.repo.branch("release/1.0", "v1.0.1")
    result = editor.run("changelog", "--all", "-C", editor.repo.path, "--offline")
    assert "[curation-on-default-branch]" in result.stderr
