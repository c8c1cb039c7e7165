import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import relnotes

FLY, SING, HOP = (f"def {name}(far=1): ...\n" for name in ("fly", "sing", "hop"))


def test_each_finding_is_credited_to_the_change_that_made_it(compare):
    steps = (
        FLY + SING + HOP,
        FLY + HOP,
        f"# Birds.\n{FLY}{HOP}",
        f"def fly(): ...\n{HOP}",
        "def fly(): ...\n#\n" + HOP,
    )
    assert {each.label: each.numbers for each in compare(*steps).api_changes} == {
        "wren.sing": (1,),
        "wren.fly(far)": (3,),
    }


def test_a_backport_is_credited_to_its_original(repo):
    repo.commit("Start", {"wren/__init__.py": FLY + SING}, tag="v1.0.0")
    hush = repo.commit("fix: hush (#1)", {"wren/__init__.py": FLY})
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(hush, message="fix: hush (#7)", tag="v1.0.1")
    repo.switch("main")
    (gone,) = relnotes.diff_api("v1.0.0", "v1.0.1", repo=repo.path, offline=True).api_changes
    assert (gone.name, gone.numbers) == ("wren.sing", (1,))


def test_the_certain_is_printed_and_the_rest_is_for_the_editor(compare, repo):
    compare(FLY + SING, FLY, "def fly(far=2): ...\n")
    release = repo.draft("v1.1.0")
    notes = relnotes.render_notes(release)
    assert "`wren.sing`" in notes.partition("Breaking Changes")[2]
    assert "defaults to" not in notes
    assert [item.id for item in release.review if "defaults to" in item.message] == ["2"]


def test_the_command_and_no_api(compare, repo, run):
    compare(FLY, "")
    where = ("-C", repo.path, "--offline")
    assert run("api", "v1.0.0", "v1.1.0", *where).stdout.split()[-4:] == [
        "removed",
        "python",
        "wren.fly",
        "#1",
    ]
    listed = json.loads(run("api", "v1.0.0", "v1.1.0", "--format", "json", *where).stdout)["api_changes"]
    assert [each["name"] for each in listed] == ["wren.fly"]
    assert (
        json.loads(run("draft", "v1.1.0", "--no-api", "--format", "json", *where).stdout)["api_changes"] == []
    )


def test_the_settings_leave_names_out(found, repo):
    repo.write({".relnotes/config.yaml": "api: {ignore: 'wren.s*'}"})
    assert found(FLY + SING, "") == {"removed wren.fly"}


def test_a_damaged_cache_changes_nothing(compare, repo):
    first = compare(FLY, "")
    saved = list(Path(os.environ["RELNOTES_CACHE_DIR"]).glob("results/*"))
    for path in saved:
        path.write_bytes(path.read_bytes().replace(b"fly", b"fry"))
    assert saved
    assert relnotes.diff_api("v1.0.0", "v1.1.0", repo=repo.path, offline=True) == first


@pytest.mark.parametrize("file", ["wren/__init__.py", "wren/lib.rs"])
def test_nothing_is_parsed_when_warm_or_for_another_language(compare, repo, file):
    compare({file: FLY}, {file: ""})
    code = "import relnotes, sys; relnotes.draft('v1.1.0', offline=True); sys.exit('griffe' in sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(Path(relnotes.__file__).parents[1])}
    assert subprocess.run([sys.executable, "-c", code], cwd=repo.path, env=environment).returncode == 0


def test_a_finding_that_any_of_its_changes_notes_names_is_not_repeated(repo):
    repo.commit("Start", {"wren/__init__.py": FLY + SING + HOP, "CHANGELOG.md": "# Changes\n"}, tag="v1.0.0")
    lines = "# Changes\n\n## Unreleased\n\n### Removed\n\n- `sing` is gone.\n- `hop` is gone.\n"
    repo.commit("Quieter (#1)", {"wren/__init__.py": FLY, "CHANGELOG.md": lines})
    notes = repo.notes()
    assert "`hop` is gone." in notes
    assert "`wren.hop`" not in notes


def test_explain_names_what_the_code_shows(compare, repo, run):
    compare(FLY + SING, FLY + HOP, f"def fly(far=2): ...\n{HOP}")
    said = [run("explain", number, "v1.1.0", "-C", repo.path, "--offline").stdout for number in (1, 2)]
    assert "  code:     wren.sing is removed\n" in said[0]
    assert "  code:     wren.fly(far) is changed?\n" in said[1]


def test_a_match_statement_in_a_module_or_a_constructor_is_read(compare):
    kept = """
import sys
match sys.platform:
    case "linux":
        def perch(): ...
class Bird:
    def __init__(self, song):
        match song:
            case str():
                self.song = song
"""
    report = compare(kept + SING, kept)
    assert ([each.label for each in report.api_changes], report.warnings) == (["wren.sing"], ())
