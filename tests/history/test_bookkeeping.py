import pytest

from relnotes.classify.release_commits import is_source
from relnotes.features.author_notes.places import changelogs_among
from relnotes.formats.titles import is_release_title
from relnotes.history.bookkeeping import is_bookkeeping, records_releases
from tests.support.repo import fates


@pytest.mark.parametrize(
    "path", ["CHANGES", "docs/change_log.md", "doc/whats-new.rst", "doc/changes/1.2.rst"]
)
def test_a_changelog_is_one_for_every_reader(path):
    assert changelogs_among([path]) and records_releases(path) and is_bookkeeping(path)


@pytest.mark.parametrize("path", ["CHANGELOG-1.x.md", "perf-changelog.yaml", "CHANGELOG.adoc"])
def test_notes_are_not_read_from_every_changelog(path):
    assert records_releases(path) and is_bookkeeping(path) and not changelogs_among([path])


@pytest.mark.parametrize(
    "path", ["news/12.bugfix", "news/+a.doc.1", ".changeset/odd-owls.md", "web/yarn.lock"]
)
def test_fragments_and_lock_files_are_bookkeeping(path):
    assert is_bookkeeping(path) and not records_releases(path)


@pytest.mark.parametrize("path", ["news/views.py", "changes/v2.py", "src/spin-lock.c", "app/authors.py"])
def test_code_is_code_whatever_it_is_called(path):
    assert is_source(path, lambda _: False) and not is_bookkeeping(path)


@pytest.mark.parametrize("path", ["requirements/release.txt", "scripts/release"])
def test_what_serves_a_release_is_no_changelog(path):
    assert not changelogs_among([path]) and not is_bookkeeping(path)


@pytest.mark.parametrize(
    "title",
    [
        "v1.2.0 (2024-03-01)",
        "kestrel 1.2",
        "chore(release): publish",
        "Prepare the release",
        "Bump version",
        "Bump to 1.2.0",
        "Version Packages",
        "Update the changelog for 1.2",
    ],
)
def test_titles_of_a_release(title):
    assert is_release_title(title)


@pytest.mark.parametrize(
    "title",
    [
        "Release the lock on errors",
        "3.8 compat",
        "Support 3.13",
        "fix: accept version 1.1 of the protocol",
        "build(deps): bump pypi-publish from 1.7.1 to 1.8.1",
        "Pin click to version 8.1",
    ],
)
def test_titles_of_other_work(title):
    assert not is_release_title(title)


@pytest.mark.parametrize(
    ("setting", "file"),
    [
        ("perf: {file: bench/log.yaml}", "bench/log.yaml"),
        ("changelog: {file: ./STORY}", "STORY"),
        ("notes: {directory: pending}", "pending/entry.yaml"),
    ],
)
def test_a_file_that_the_settings_name_is_bookkeeping_whatever_it_is_called(repo, setting, file):
    def log(word):
        return "".join(f"- {word} {line}\n" for line in range(9))

    fix = {"pump.py": "open()\nwait()\nflush()\nclose()\n"}
    repo.commit("start", tag="v1.0.0")
    repo.commit("fix: flush the pump (#1)", {**fix, file: log("main")})
    repo.branch("release/1.0", "v1.0.0")
    repo.commit("Odds and ends (#2)", {**fix, file: log("branch")}, tag="v1.0.1")
    repo.switch("main")
    assert fates(repo.draft()) == {"1": "listed"}
    repo.write({".relnotes/config.yaml": f"{setting}\n"})
    assert fates(repo.draft()) == {"1": "shipped"}
