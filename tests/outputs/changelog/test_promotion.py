import pytest

from tests.outputs.changelog.support import read

OLD = "## [1.0.0] - 2020-01-31\n\n- Old\n"
HEAD, NEW = "# Log\n\n## [Unreleased]\n\n", "## [1.1.0] - 2023-11-14\n\n"
FLY, WARM = "### Added\n\n-  Birds  fly *far*.\n   Really.\n\n", "### Fixed\n\n* Eggs stay warm\n\n"


def work(repo, message, text, name="CHANGELOG.md", **options):
    return repo.commit(message, {name: text, f"src/{len(text)}.rs": message}, **options)


@pytest.fixture
def kept(repo):
    work(repo, "Start", HEAD + OLD, tag="v1.0.0")
    work(repo, "feat: fly (#2)", HEAD + FLY + OLD)
    work(repo, "fix: warm (#3)", HEAD + FLY + WARM + OLD)
    return repo


@pytest.mark.parametrize("options", [(), ("--force",)])
@pytest.mark.parametrize("tags", [(), ("v1.1.0",)])
def test_unreleased_becomes_the_release_word_for_word(kept, update, tags, options):
    kept.tag(*tags)
    assert "warning" not in update("1.1.0", *options).stderr
    assert read(kept) == HEAD + NEW + FLY + WARM + OLD
    assert update("1.1.0").exit_code == 0
    assert read(kept) == HEAD + NEW + FLY + WARM + OLD


def test_what_was_written_after_the_tag_stays_unreleased(kept, update):
    kept.tag("v1.1.0")
    work(kept, "fix: land (#4)", HEAD + FLY + WARM.replace("warm\n", "warm\n* Lands softly\n") + OLD)
    update("1.1.0")
    text = read(kept)
    assert text.startswith(f"{HEAD}### Fixed\n\n* Lands softly\n\n{NEW}{FLY}{WARM.rstrip()}\n")
    assert text.endswith(f"warm\n\n{OLD}")


def test_an_unreleased_that_is_all_later_is_left(repo, update):
    work(repo, "Start", HEAD + OLD, tag="v1.0.0")
    repo.commit("feat: fly (#2)", tag="v1.1.0")
    work(repo, "fix: warm (#3)", HEAD + WARM + OLD)
    assert "[changelog-unreleased-kept]" in update("1.1.0", "--force").stderr
    assert read(repo).startswith(f"{HEAD}{WARM}{NEW}### Added\n\n* Fly (#2)\n")


def test_what_breaks_is_added_and_the_rest_is_a_warning(kept, update):
    kept.commit("feat: sing (#4)")
    kept.commit("fix!: drop the perch (#5)")
    assert "says nothing of: #4" in update("1.1.0").stderr
    assert read(kept) == f"{HEAD}{NEW}{FLY}{WARM}### Removed\n\n- **Breaking:** Drop the perch (#5)\n\n{OLD}"


def test_a_fragment_joins_its_group(kept, update):
    kept.commit("feat: sing (#4)", {"changelog.d/4.feature.md": "Sings at dawn.\n", "src/song.rs": ""})
    update("1.1.0", "--consume")
    assert (
        read(kept) == HEAD + NEW + FLY.replace("Really.\n", "Really.\n- Sings at dawn. (#4)\n") + WARM + OLD
    )
    assert not (kept.path / "changelog.d/4.feature.md").exists()


def test_a_line_about_what_was_reverted_is_kept_with_a_warning(kept, update):
    song = kept.commit("feat: sing (#4)")
    kept.revert(song)
    kept.write({"CHANGELOG.md": f"{HEAD}- Sings (#4)\n\n{OLD}"})
    assert "tells of what was reverted: #4" in update("1.1.0").stderr
    assert read(kept) == f"{HEAD}{NEW}- Sings (#4)\n\n{OLD}"


@pytest.mark.parametrize(
    ("name", "before", "after", "old"),
    [
        (
            "CHANGES.md",
            "## Version 1.1.0\n\nUnreleased",
            "## Version 1.1.0\n\nReleased 2023-11-14",
            "## Version 1.0.0\n\nReleased 2020-01-31",
        ),
        (
            "CHANGES.rst",
            f"1.1 (2023-11-xx)\n{'^' * 16}",
            f"1.1 (2023-11-14)\n{'^' * 16}",
            f"1.0 (2020-01-31)\n{'^' * 16}",
        ),
        (
            "CHANGES.rst",
            f"1.0.1 (unreleased)\n{'-' * 18}",
            f"1.1.0 (14 Nov 2023)\n{'-' * 19}",
            f"1.0.0 (31 Jan 2020)\n{'-' * 19}",
        ),
        ("CHANGES.md", "## 1.1.x\n\nUnreleased", "## 1.1.0\n\nReleased 2023-11-14", "## 1.0.0"),
        ("CHANGES.rst", "Unreleased\n==========", "Unreleased\n==========\n\n1.1.0\n=====", "1.0.0\n====="),
    ],
)
def test_a_section_that_waits_for_its_date_gets_it(repo, update, name, before, after, old):
    work(repo, "Start", f"{old}\n\n- Old\n", name, tag="v1.0.0")
    work(repo, "feat: fly (#2)", f"{before}\n\n- Flies.\n\n{old}\n\n- Old\n", name)
    update()
    assert repo.git("status", "--porcelain") == ""
    assert update("1.1.0").exit_code == 0
    assert read(repo, name) == f"{after}\n\n- Flies.\n\n{old}\n\n- Old\n"


def test_in_a_file_that_runs_oldest_first(repo, update):
    old = "## 0.9.0\n\n- a\n\n## 1.0.0\n\n- b\n\n"
    work(repo, "Start", old, tag="v1.0.0")
    work(repo, "feat: fly (#2)", f"{old}## Unreleased\n\n- Flies.\n")
    update("1.1.0")
    assert read(repo) == f"{old}## 1.1.0\n\n- Flies.\n\n## Unreleased\n"


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("", "\n## Master\n\n* Features\n  * Your feature goes here\n"),
        ("## Unreleased\n\n- Nothing yet.\n\n", ""),
    ],
)
def test_a_blank_form_is_no_news(wren, update, above, below):
    wren.write({"CHANGELOG.md": above + OLD + below})
    assert "warning" not in update("1.1.0").stderr
    assert read(wren).startswith(f"{above}{NEW}### Added\n\n- Fly")
    assert read(wren).endswith(OLD + below)


def test_a_reworded_change_is_added_and_draws_no_warning(kept, update):
    kept.commit("feat: sing (#4)")
    kept.write({".relnotes/releases/v1.1.0.yaml": "changes: {4: {summary: Birds sing}}\n"})
    assert "warning" not in update("1.1.0").stderr
    assert "Birds sing (#4)" in read(kept)


@pytest.mark.parametrize("options", [(), ("--all",)])
def test_what_a_version_with_no_tag_yet_tells_is_not_unreleased_too(kept, update, options):
    kept.commit("docs: thank the birds", {"changelog.d/+thanks.misc.md": "Thanks to all of #birds.\n"})
    update("1.1.0")
    released = read(kept)
    assert "Thanks to all" in released
    assert update(*options).exit_code == 0
    assert read(kept) == released


def test_a_late_line_that_stays_under_unreleased_too_draws_a_warning(repo, update):
    work(repo, "Start", HEAD + OLD, tag="v1.0.0")
    repo.commit("feat: fly (#2)")
    update("1.1.0")
    repo.commit("docs: write the changelog", {"CHANGELOG.md": read(repo)})
    work(repo, "fix: warm (#3)", read(repo).replace(HEAD, HEAD + WARM))
    assert "[changelog-unreleased-kept]" in update("1.1.0").stderr
    repo.write({"CHANGELOG.md": read(repo).replace(HEAD + WARM, HEAD)})
    assert "[changelog-unreleased-kept]" not in update("1.1.0").stderr
    assert read(repo).count("Eggs stay warm") == 1
