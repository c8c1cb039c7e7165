"""Damaged, huge and odd files. A case that could run away is large enough never to end if it did."""

import pytest

from relnotes.features.author_notes.contents import read_fragment
from relnotes.features.author_notes.items import split_items
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.tool_settings import declared_layouts
from relnotes.features.author_notes.upcoming import upcoming_lines
from relnotes.formats.from_rst import rst_to_markdown
from relnotes.formats.safe_markdown import safe_markdown
from relnotes.limits import MAX_CHANGELOG_LINES, MAX_NOTE_BYTES

LONG = "word " * (MAX_NOTE_BYTES // 4)
ALIASES = f"fixes:\n  - &a {'word ' * 4000}\n" + "  - *a\n" * 100


@pytest.mark.parametrize(
    ("path", "text", "said"),
    [
        ("newsfragments/2.bugfix.md", LONG, "2.bugfix.md:1: the file is larger than the limit of 64 KiB"),
        (
            "CHANGELOG.md",
            f"## Unreleased\n\n- {LONG}\n",
            "CHANGELOG.md:3: the entry is larger than the limit",
        ),
        ("releasenotes/notes/a.yaml", ALIASES, "a.yaml:1: with its aliases expanded, the file is larger"),
        ("CHANGELOG.md", "## Unreleased\n" + "- a\n" * MAX_CHANGELOG_LINES, "the limit of 1,000,000 lines"),
    ],
    ids=["fragment", "changelog", "aliases", "lines"],
)
def test_a_huge_note_gives_way_to_the_title(repo, land, path, text, said):
    land("fix: close the tap (#2)", {path: text})
    release = repo.draft(api=False)
    assert [change.summary for change in release.changes] == ["Close the tap"]
    assert [warning.code for warning in release.warnings if said in warning.message] == ["unreadable-note"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("pyproject.toml", f"[tool.towncrier]\nfilename = {'9' * 5000}"),
        ("pyproject.toml", f"[tool.scriv]\nformat = 0x{'f' * 5000}"),
        ("pyproject.toml", f"[tool.scriv]\ncategories = {'[' * 2000}{']' * 2000}"),
        ("pyproject.toml", "[tool.scriv]\ncategories = [1]"),
        ("setup.cfg", "[scriv]\nfragment_directory = a\0"),
        (".changie.yaml", "kinds:\n  - label:\n"),
    ],
    ids=["digits", "hex", "nested", "number", "nul", "no-label"],
)
def test_a_tools_damaged_settings_are_a_warning(path, text):
    warnings = []
    assert declared_layouts({path: text.encode()}, lambda _, message: warnings.append(message)) == []
    assert [message.startswith(path) for message in warnings] == [True]


def test_escapes_in_a_fragment_give_text_that_can_be_printed():
    data = rb'{"title": "Brew \ud83c\udf75 and \ud800"}'
    (entry,) = read_fragment(data, "notes/1.json", Layout("folder", "notes"))
    assert entry.text == "Brew \U0001f375 and \ufffd"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("*a " * 20_000, "more than the limit of 100 faults"),
        ("a-" * 30_000, "a word or gap is longer than the limit"),
        (f"`a{' ' * 60_000}b`_", "a word or gap is longer than the limit"),
        ("|a| " * 200 + f"\n\n.. |a| replace:: {'word ' * 5000}", "its references add more than the limit"),
        (
            "a_ " * 5000 + f"\n\n.. _a: https://example.org/{'a' * 900}",
            "its references add more than the limit",
        ),
        ("- " * 900 + "a", "nested too deeply"),
        ("- - - - - - a\n" * 4000, "more than the limit of 1,000 lines and items"),
    ],
    ids=["unclosed", "word", "gap", "substitutions", "targets", "nested", "items"],
)
def test_rst_past_a_limit_is_plain_text(text, why):
    markdown, (problem,) = rst_to_markdown(text)
    assert why in problem.message
    assert markdown.replace("\\", "").split() == text.split()


def test_a_releases_rst_notes_share_a_limit(repo, land):
    notes = {f"changes/+{at:02}.bugfix.rst": f"``{at}`` {'Hot! ' * 950}" for at in range(13)}
    land("fix: close the tap (#2)", notes)
    release = repo.draft(api=False)
    assert [note.text.split()[0] for note in release.changes[0].notes[9:]] == [
        "`9`",
        "``10``",
        "``11``",
        "``12``",
    ]
    (warning,) = release.warnings
    assert warning.message.startswith(
        "changes/+10.bugfix.rst:1: the release's notes have more than the limit"
    )


def test_a_releases_footers_and_fragments_share_a_limit(repo, land):
    marks = "-" * 60_000
    land(f"feat!: move the tap (#2)\n\nBREAKING CHANGE: **Turn** a{marks}")
    land("fix: close the tap (#3)", {"changes/3.bugfix.md": f"**Closed** a{marks}"})
    land("feat!: move the lid (#4)\n\nBREAKING CHANGE: **Lift** it\n::error::now")
    release = repo.draft(api=False)
    first, second, third = release.changes
    assert first.upgrade.startswith("**Turn**")
    assert second.summary == rf"\*\*Closed\*\* a{marks}"
    assert third.upgrade == r"\*\*Lift\*\* it ::error::now"
    (warning,) = release.warnings
    assert warning.message.startswith("changes/3.bugfix.md:1: the release's notes have more than the limit")


@pytest.mark.parametrize("text", ["{at}", ""], ids=["distinct", "copies"])
def test_fragments_past_a_releases_limit_are_named_and_spare_the_small_ones(repo, land, text):
    notes = {f"changes/+{at:02}.bugfix.md": text.format(at=at) + "a" * 60_000 for at in range(36)}
    land("fix: close the tap (#2)", notes)
    land("fix: oil the hinge (#3)", {"changes/3.bugfix.md": "Oiled."})
    release = repo.draft(api=False)
    assert release.changes[1].summary == "Oiled."
    (warning,) = release.warnings
    assert "larger than the limit of 2 MiB" in warning.message
    assert warning.message.count(".bugfix.md") == 2


def test_a_changelogs_entries_past_a_releases_limit_are_left_out(repo, land):
    entries = "".join(f"- {at} {'a' * 60_000}\n" for at in range(36))
    land("fix: close the tap (#2)", {"CHANGELOG.md": f"## Unreleased\n\n{entries}"})
    release = repo.draft(api=False)
    assert len(release.changes[0].notes) == 34
    assert [each.message.partition(" is ")[0] for each in release.warnings] == [
        "CHANGELOG.md:37: the sum of the entries"
    ]


def test_rst_tables_without_rows_or_within_tables():
    assert rst_to_markdown("Brew.\n\n+---+---+\n")[0].startswith("Brew.")
    text = "tea"
    for _ in range(3):
        text = ".. list-table::\n\n   * - " + text.replace("\n", "\n       ")
    assert rst_to_markdown(text)[0].count("tea") == 1


def test_a_long_address_is_not_filled_in_thousands_of_times():
    assert (
        safe_markdown("[a] " * 5000, {"a": f"https://example.org/{'a' * 30_000}"}) == ("[a] " * 5000).strip()
    )


def test_comments_and_headings_that_never_close():
    (heading, item) = split_items(f"# a{' #' * 200_000} b\n\n" + "<!--\n" * 50_000, "markdown")
    assert (heading.text[-1], item.text.count("<!--")) == ("b", 50_000)


def test_a_long_changelog_with_its_oldest_release_first():
    text = "".join(f"## 0.{minor}.0\n\n- Old\n\n" for minor in range(5000)) + "## Unreleased\n\n- New\n"
    assert [line.entry.text for line in upcoming_lines(text, "CHANGELOG.md", lambda _: True)] == ["New"]


def test_fragments_that_move_by_the_hundred_keep_their_change(repo, land, told):
    notes = {f"+tap-{at}.bugfix.md": f"Close tap {at}." for at in range(250)}
    land("fix: close the taps (#2)", {f"newsfragments/{name}": text for name, text in notes.items()})
    moved = {f"newsfragments/{name.replace('tap', 'valve')}": text for name, text in notes.items()}
    land("fix: tidy up (#3)", {f"newsfragments/{name}": None for name in notes} | moved)
    assert {key: len(texts) for key, texts in told().items()} == {"2": 250}


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no-break": lambda text: text.replace("- ", "-\xa0").replace("# ", "#\xa0").encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    ("path", "above"), [("CHANGELOG.md", "## Unreleased\n\n"), ("changelog.d/20240102_030405_alice.md", "")]
)
def test_notes_as_people_save_them(repo, land, saved, path, above):
    land("Tap (#2)", {path: SAVED[saved](f"{above}### Fixed\n\n- Close the café’s tap.\n")})
    (change,) = repo.draft(api=False).changes
    assert (change.summary, change.category) == ("Close the café’s tap.", "fix")


def test_a_fragment_in_a_legacy_encoding_says_how_to_mend_it(repo, land):
    land("fix: close the tap (#2)", {"newsfragments/2.bugfix.md": "Café".encode("cp1252")})
    (message,) = [each.message for each in repo.draft(api=False).warnings if each.code == "unreadable-note"]
    assert message.endswith("is not valid UTF-8. Save the file as UTF-8.")
