import codecs
import json
import re
from datetime import UTC, datetime

import pytest

from tests.outputs.changelog.support import URL, read, under

BY_HAND = f"""\
# Changelog

## [Unreleased]

## [1.0.0] - 2023-01-01

Typed  by hand.\t
* with   odd __spacing__

[unreleased]: {URL}/compare/v1.0.0...HEAD
[1.0.0]: {URL}/releases/tag/v1.0.0
"""


def test_a_release_joins_a_file_kept_by_hand(wren, update):
    wren.write({"CHANGELOG.md": BY_HAND})
    assert update("1.1.0").exit_code == 0
    assert re.sub(r"relnotes:\w{12}", "HASH", read(wren)) == (
        "# Changelog\n\n## [Unreleased]\n\n## [1.1.0] - 2023-11-14\n\n"
        f"### Added\n\n* Fly ([#2]({URL}/pull/2))\n\n"
        f"### Fixed\n\n* **nest:** Keep \\<eggs\\> warm ([#3]({URL}/pull/3))\n\n<!-- HASH -->\n\n"
        "## [1.0.0] - 2023-01-01\n\nTyped  by hand.\t\n* with   odd __spacing__\n\n"
        f"[unreleased]: {URL}/compare/v1.1.0...HEAD\n"
        f"[1.1.0]: {URL}/compare/v1.0.0...v1.1.0\n[1.0.0]: {URL}/releases/tag/v1.0.0\n"
    )


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [(b"", "utf-8", "\r\n"), (codecs.BOM_UTF8, "utf-8", "\r"), (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n")],
)
def test_the_file_is_saved_as_it_was(wren, update, mark, encoding, newline):
    wren.write({"CHANGELOG.md": BY_HAND, "saved.md": mark + BY_HAND.replace("\n", newline).encode(encoding)})
    update("1.1.0")
    update("1.1.0", "--file", "saved.md")
    assert "up to date" in update("1.1.0", "--file", "saved.md").stderr
    assert (wren.path / "saved.md").read_bytes() == mark + read(wren).replace("\n", newline).encode(encoding)


def test_mixed_line_ends_and_a_missing_last_one_are_kept(wren, update):
    wren.write({"CHANGELOG.md": b"# Log\n\r\n## 1.0.0\r\n\na\x0cb\xe2\x80\xa8c"})
    update("1.1.0")
    data = (wren.path / "CHANGELOG.md").read_bytes()
    assert data.startswith(b"# Log\n\r\n## 1.1.0\n")
    assert data.endswith(b"-->\n\n## 1.0.0\r\n\na\x0cb\xe2\x80\xa8c")


@pytest.mark.parametrize(
    ("old", "new"),
    [("Fly", "Soar"), ("2023-11-14", "2023-12-01"), (" -->\n", " -->\n- One more\n"), ("relnotes:", "")],
)
def test_an_edited_section_is_replaced_only_with_force(wren, update, old, new):
    update("1.1.0")
    generated = read(wren)
    edited = generated.replace(old, new).replace("<!-- ", "<!-- " if new else "")
    wren.write({"CHANGELOG.md": edited})
    refused = update("1.1.0")
    assert (refused.exit_code, read(wren)) == (1, edited)
    assert "CHANGELOG.md:5: a person wrote or edited" in refused.stderr
    assert update("1.1.0", "--force").exit_code == 0
    assert read(wren) == generated


def test_a_version_in_preparation_follows_new_commits_but_not_the_changelogs_own(wren, update):
    wren.commit("fix: land softly (#4)")
    update("1.2.0")
    wren.commit("docs: note what changed (#5)", {"CHANGELOG.md": read(wren)})
    wren.commit("feat: sing (#6)")
    assert update("1.2.0").exit_code == 0
    assert re.findall(r"\[#(\d)\]", read(wren)) == ["6", "4"]


@pytest.mark.parametrize(("version", "tagged"), [("1.2.0", True), ("1.2.0", False), ("1.2.0rc1", True)])
def test_what_a_version_holds_leaves_unreleased(wren, update, version, tagged):
    wren.commit("fix: land softly (#4)")
    update()
    assert "Land softly" in under(read(wren), "Unreleased")
    if tagged:
        wren.tag(f"v{version}")
    update(version)
    released = read(wren)
    assert under(released, "Unreleased").strip() == ""
    assert f"[Unreleased]: {URL}/compare/v{version}...HEAD\n[{version}]: " in released
    update(version)
    update()
    assert read(wren) == released
    wren.commit("feat: sing (#5)")
    update()
    assert re.findall(r"\[#(\d)\]", under(read(wren), "Unreleased")) == ["5"]


def test_on_a_release_branch_a_newer_line_takes_nothing_from_unreleased(wren, update):
    update("1.1.0")
    fix = wren.sha()
    wren.branch("release/1.0", "v1.0.0")
    wren.pick(fix)
    update()
    assert "warm" in under(read(wren), "Unreleased")
    assert f"[Unreleased]: {URL}/compare/v1.0.0...HEAD" in read(wren)


def test_unreleased_starts_where_from_says(wren, update):
    update("1.1.0")
    update("--from", "v1.0.0")
    assert "Fly" in under(read(wren), "Unreleased")


def test_a_release_has_its_tags_date_or_else_todays(wren, update, monkeypatch):
    wren.commit("fix: land softly (#4)")
    wren.clock += 10 * 24 * 3600
    wren.git("tag", "-a", "-m", "Wren", "v1.2.0")
    wren.commit("feat: sing (#5)")
    update("--all")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    update("1.3.0")
    assert re.findall(r"^## \[1.[1-3].0\] - (.*)", read(wren), re.M) == [
        "2027-01-15",
        "2023-11-24",
        "2023-11-14",
    ]
    monkeypatch.delenv("SOURCE_DATE_EPOCH")
    before = datetime.now(UTC).date()
    update("1.3.0")
    assert any(f"[1.3.0] - {day}" in read(wren) for day in (before, datetime.now(UTC).date()))
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "soon")
    assert "SOURCE_DATE_EPOCH is 'soon'" in update("1.3.0").stderr


def test_all_gives_what_one_release_at_a_time_gives(train, run):
    for version in ("1.4.0", "1.2.0", "1.3.2", "1.3.0", "1.4.1", "1.3.1", "unreleased"):
        assert run("changelog", version, "--file", "one.md", "-C", train.path, "--offline").exit_code == 0
    assert run("changelog", "--all", "-C", train.path, "--offline").exit_code == 0
    assert read(train) == read(train, "one.md")
    assert "peculative" not in read(train)
    assert "up to date" in run("changelog", "--all", "-C", train.path, "--offline").stderr


def test_all_passes_over_a_persons_section(wren, update):
    wren.write({"CHANGELOG.md": BY_HAND})
    report = json.loads(update("--all", "--format", "json").stdout)
    actions = {section["version"]: section["action"] for section in report["sections"]}
    assert actions == {"v1.1.0": "added", "v1.0.0": "kept", "Unreleased": "unchanged"}
    assert [warning["code"] for warning in report["warnings"]] == ["changelog-section-kept"]
    assert "Typed  by hand." in read(wren)


def test_keep_a_changelogs_groups_and_the_settings(wren, update):
    titles = (
        "feat!: remove perches",
        "feat!: rename wings",
        "Deprecate hopping",
        "perf: glide",
        "docs: map the wood",
    )
    for number, title in enumerate(titles, 4):
        wren.commit(f"{title} (#{number})")
    wren.write({".relnotes/config.yaml": "changelog:\n  omit: docs\n  sections: {perf: Faster}\n"})
    update("2.0.0")
    assert re.findall(r"^(?:### |- )([^(\n]+)", read(wren), re.MULTILINE) == [
        *("Changed", "**Breaking:** Rename wings ", "Deprecated", "Deprecate hopping "),
        *("Removed", "**Breaking:** Remove perches ", "Faster", "Glide "),
    ]


def test_a_persons_curation_reaches_the_changelog(wren, update):
    wren.commit("feat: sing (#4)")
    wren.commit("fix: tune the song (#5)")
    wren.commit("fix: mend a feather (#6)")
    wren.commit("fix: tidy the nest (#7)")
    curation = (
        "summary: Wren finds *its* voice.\n"
        "highlights:\n  - {section: Features, area: Song, text: Sings at dawn., numbers: [4, 5]}\n"
        "changes:\n  6: {summary: Feathers grow back}\n  7: {hide: internal}\n"
    )
    wren.write({".relnotes/releases/v1.2.0.yaml": curation})
    update("1.2.0")
    assert under(read(wren), "1.2.0").split("<!--")[0] == (
        " - 2023-11-14\n\nWren finds *its* voice.\n\n"
        f"### Added\n\n- **Song:** Sings at dawn. ([#4]({URL}/pull/4), [#5]({URL}/pull/5))\n\n"
        f"### Fixed\n\n- Feathers grow back ([#6]({URL}/pull/6))\n\n"
    )


def test_a_first_release_can_be_a_short_list_of_highlights(repo, run):
    repo.commit("feat: hatch")
    repo.write(
        {
            ".relnotes/config.yaml": "changelog: {entries: highlights}\n",
            ".relnotes/releases/0.1.0.yaml": "highlights:\n  - {section: Added, text: It flies.}\n",
        }
    )
    run("changelog", "0.1.0", "-C", repo.path, "--offline")
    assert "## [0.1.0] - 2023-11-14\n\n### Added\n\n- It flies.\n\n<!-- relnotes:" in read(repo)


def test_a_users_template_overrides_a_block(wren, update):
    template = '{% extends "changelog.md.j2" %}\n{% block entries %}\n'
    template += "{% for entry in group.entries %}\n- {{ entry.text }}, of {{ changes | length }}\n"
    template += "{% endfor %}\n{% endblock %}"
    wren.write({".relnotes/templates/changelog.md.j2": template})
    update("1.1.0")
    assert "### Added\n\n- Fly, of 2\n" in read(wren)


def test_two_families_share_a_file_or_have_their_own(wren, update):
    wren.tag("sdk-v1.1.0")
    wren.write({"sdk/CHANGELOG.md": "## 0.9.0\n"})
    update("v1.1.0")
    update("sdk-v1.1.0")
    update("sdk-v1.1.0", "--file", "sdk/CHANGELOG.md")
    assert re.findall(r"^## \[(.+)\]", read(wren), re.MULTILINE) == ["sdk-v1.1.0", "1.1.0"]
    assert read(wren, "sdk/CHANGELOG.md").startswith("## 1.1.0\n")


def test_a_dry_run_from_a_subfolder_finds_the_file_and_writes_nothing(wren, run):
    wren.write({"Changes.md": BY_HAND})
    result = run("changelog", "1.1.0", "--dry-run", "-C", wren.path / "src", "--offline")
    assert "Changes.md\n" in result.stdout
    assert "\n+## [1.1.0] - 2023-11-14\n" in result.stdout
    assert read(wren, "Changes.md") == BY_HAND


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({"CHANGES.adoc": "== 1.0\n"}, [], "CHANGES.adoc: this changelog is AsciiDoc"),
        ({"CHANGELOG.md": "# Log\n\n- 1.0.0: first\n"}, [], "CHANGELOG.md:3: this looks like a release"),
        ({"CHANGELOG.md": b"# Log\n\ncaf\xe9\n"}, [], "CHANGELOG.md:3: byte 0xe9"),
        ({".relnotes/config.yaml": "changelog: {file: ../out.md}"}, [], "leads out of the work tree"),
        ({".relnotes/config.yaml": "changelog: {omit: [doc]}"}, [], "Did you mean 'docs'?"),
        ({}, ["--all"], "--all takes no VERSION"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(wren, update, files, arguments, message):
    wren.write(files)
    before = wren.git("status", "--porcelain")
    result = update("1.1.0", *arguments)
    assert (result.exit_code, wren.git("status", "--porcelain")) == (2, before)
    assert message in result.stderr


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Flies, as #2 promised", f"Flies, as [#2]({URL}/pull/2) promised"),
        ("Flies (#2), unlike #9.", f"Flies ([#2]({URL}/pull/2)), unlike [#9]({URL}/pull/9)."),
        *(
            (text, f"{text} ([#2]({URL}/pull/2))")
            for text in (
                "Code `#9` and ``a ` #9``",
                "A [link to #9](#9), <a href='#9'>one</a> and https://docs.example/?a=#9",
                "Not acme/lark#9, &#39;, \\#9, #9fa or Wow!#9",
            )
        ),
    ],
)
def test_a_number_that_a_person_typed_becomes_a_link(wren, update, typed, written):
    curation = {"summary": "After #1.", "highlights": [{"text": typed, "numbers": [2]}]}
    wren.write({".relnotes/releases/v1.1.0.yaml": json.dumps(curation)})
    assert update("v1.1.0").exit_code == 0
    assert {f"After [#1]({URL}/pull/1).", f"- {written}"} <= set(read(wren).splitlines())


@pytest.mark.parametrize("title", ["Add release notes for v1.1.0", "Fix the wording"])
def test_committing_the_notes_is_no_news_for_the_next_release(wren, update, title):
    update("1.1.0")
    wren.git("add", "CHANGELOG.md")
    wren.commit(title, {".relnotes/releases/v1.1.0.yaml": "summary: It flies.\n"})
    assert [change.status for change in wren.draft().changes] == ["noise"]
