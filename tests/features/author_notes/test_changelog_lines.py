import pytest

from relnotes.features.author_notes.places import may_be_fragments
from tests.support.repo import change

OLD = "## [1.0.0] - 2023-11-14\n\n- The first kettle.\n"


def changelog(body, heading="## [Unreleased]"):
    return {"CHANGELOG.md": f"# Changelog\n\n{heading}\n\n{body}\n\n{OLD}"}


@pytest.mark.parametrize("heading", ["## [Unreleased]", "## 1.1.0 (in development)", "## 1.1.0"])
def test_a_line_is_its_pull_requests_note_with_its_heading_as_the_type(repo, land, heading):
    repo.commit("Open the next version", changelog("", heading))
    land("feat: rework (#22)", changelog("### Fixed\n\n- The lid\n  is sealed. (#22)", heading))
    found = change(repo.draft(), 22)
    assert (found.summary, found.category, found.notes[0].source) == (
        "The lid is sealed.",
        "fix",
        "changelog",
    )


def test_a_reworded_line_stays_with_its_author_after_the_release_renames_the_section(repo, land, told):
    land("Seal (#22)", changelog("- The lid is seeled against steam."))
    lines = "- The lid is sealed against steam.\n- It whistles."
    land("Whistle (#23)", changelog(lines))
    repo.commit("Release 1.1.0", changelog(lines, "## [1.1.0] - 2023-11-15"), tag="v1.1.0")
    assert told("v1.1.0") == {"22": ["The lid is sealed against steam."], "23": ["It whistles."]}


def test_a_section_written_at_the_release_and_an_edit_of_an_old_one_are_no_notes(repo, land, told):
    land("feat: whistle (#23)", {"CHANGELOG.md": OLD + "- It had a handle.\n"})
    repo.commit("Release 1.1.0", changelog("- It whistles.", "## [1.1.0] - 2023-11-15"), tag="v1.1.0")
    assert told("v1.1.0") == {}


@pytest.mark.parametrize("title", ["Release 1.1.0", "Bump version and update changelog"])
def test_a_summary_written_at_the_release_is_no_note_of_the_changes_that_it_cites(land, told, title):
    land("fix: rework the gasket (#22)")
    land("fix: oil the hinge (#23)")
    land(
        title, changelog("- The lid is sealed and quiet (#22, #23)", "## [1.1.0] - 2023-11-15"), tag="v1.1.0"
    )
    assert told("v1.1.0") == {}


def test_a_line_loses_its_tag_and_its_own_number_before_the_thanks(land, told):
    land("Rework the gasket (#22)", changelog("- [BUGFIX] The lid is sealed (#22). Thanks, Ada."))
    assert told() == {"22": ["The lid is sealed. Thanks, Ada."]}


def test_a_backport_does_not_borrow_the_lines_that_its_original_added_for_other_work(repo, land, told):
    lines = "- It whistles (#20).\n- The lid is sealed."
    land("feat: whistle (#20)", changelog(""))
    repo.commit("fix: seal (#22)", {"lid.py": "sealed = True\n"} | changelog(lines))
    repo.branch("release/1.0", "v1.0.0")
    repo.commit("fix: seal (#22) (#30)", {"lid.py": "sealed = True\n"}, tag="v1.0.1")
    assert told("v1.0.1") == {"22": ["The lid is sealed."]}


def test_a_label_that_is_no_type_ends_the_one_before_it(repo, land):
    land("docs: add a code of conduct (#22)", changelog("Bug fixes:\n\nCommunity:\n\n- Be kind."))
    land("Seal (#23)", changelog("Bug fixes:\n\n- Sealed.\n\nCommunity:\n\n- Be kind."))
    assert [change(repo.draft(), number).category for number in (22, 23)] == ["docs", "fix"]


def test_a_deprecation_under_a_heading_of_compatibility_breaks_nothing(repo, land):
    land("Lid (#22)", changelog("### Deprecations and compatibility notes\n\n- `lid` is deprecated."))
    found = change(repo.draft(), 22)
    assert (found.deprecation, found.breaking) == (True, False)
    land("Tap (#23)", changelog("### Deprecations and compatibility notes\n\n- Expired deprecations: `tap`."))
    assert change(repo.draft(), 23).breaking


def test_a_folder_of_exchanges_holds_no_fragments():
    assert may_be_fragments(["exchanges/cache/jsr.json", "changes/22.md"], ()) == ["changes/22.md"]


def test_a_restructuredtext_changelog(repo, land):
    text = "1.1 (unreleased)\n====\n\n**New Features**\n\n- Add :class:`~kettle.Lid`.\n\n1.0\n===\n\n- Old.\n"
    land("Lid (#22)", {"CHANGES.rst": text})
    (note,) = change(repo.draft(), 22).notes
    assert (note.text, note.rst, note.category) == ("Add `Lid`.", "Add :class:`~kettle.Lid`.", "feature")


@pytest.mark.parametrize(
    "path", ["doc/whats-new.rst", "src/kettle/CHANGELOG.md", "doc/source/whatsnew/v1.1.rst"]
)
def test_a_changelog_that_is_not_at_the_root(land, told, path):
    land("Seal (#22)", {path: "New in 1.1.0\n============\n\n- Sealed. (#22)\n\n  - Even when hot.\n"})
    assert told() == {"22": ["Sealed.\n\n- Even when hot."]}


def test_a_generated_section_is_no_authors_note(repo, land, told, run):
    land("fix: seal the lid (#22)")
    assert run("changelog", "-C", repo.path, "--offline").exit_code == 0
    repo.git("add", "CHANGELOG.md")
    land("fix: oil the hinge (#23)")
    assert "Seal the lid" in repo.git("show", "HEAD:CHANGELOG.md")
    assert told() == {}


def test_a_run_of_numbers_after_a_line_keeps_only_the_other_ones(land, told):
    land("Seal (#22)", changelog("- The lid is sealed. #7 #22\n- It whistles. #22, #22"))
    assert told() == {"22": ["The lid is sealed. #7", "It whistles."]}


def test_a_run_of_numbers_names_the_change_of_a_line_that_came_later(repo, land, told):
    land("Seal (#22)")
    land("Whistle (#23)", changelog("- The lid is sealed. #7, #22\n- It whistles. #8, #9"))
    assert told() == {"22": ["The lid is sealed. #7"], "23": ["It whistles. #8, #9"]}


def test_a_line_that_credits_its_author_is_not_credited_again(repo, land):
    land("Seal (#22)", changelog("### Fixed\n\n- The lid is sealed -- by @alice."))
    assert "- The lid is sealed -- by @alice. (#22)\n" in repo.notes()


def test_the_roles_of_a_myst_changelog_are_read(repo, land, told):
    land("Whistle (#22)")
    lines = (
        "- {func}`~kettle.boil` whistles, as in {pr}`7`. {issue}`5`\n  {pr}`22`\n"
        "- Write `` {func}`x` `` or `{name}` for {class}`Lid`. {pr}`23`"
    )
    land("Explain (#23)", changelog(lines))
    assert told() == {
        "22": ["`boil()` whistles, as in #7. #5"],
        "23": ["Write `` {func}`x` `` or `{name}` for `Lid`."],
    }
