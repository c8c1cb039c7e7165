"""Declared pins, their checks, and the `pins` command."""

import json

import pytest

from relnotes import show_pins

CONFIG = ".relnotes/config.yaml"
FERRY = """\
pins:
  - name: Ferry
    table: Versions
    sources:
      - {file: pins.json, key: [ferry, ref]}
      - {file: Dockerfile, pattern: 'ARG FERRY_VERSION=(?P<version>\\S+)'}
"""


@pytest.fixture
def pins(run):
    return lambda repo, *args: run("pins", *args, "-C", repo.path, "--offline")


def rows(release):
    return [(pin.name, pin.old, pin.new, pin.changed, pin.numbers) for pin in release.pins]


def codes(release):
    return [warning.code for warning in release.warnings]


def test_the_train_prints_both_tables(train):
    train.git("rm", "-rq", "--ignore-unmatch", ".relnotes/releases")
    assert """
## Key Dependencies

The following dependencies changed in this release:

| Dependency | Scope | From | To | Change | Note | PRs |
|---|---|---|---|---|---|---|
| Fabric Installer | fabric runtime images | `1.47.0` | `1.49.0` | upgraded |  | #29 via #42 |
| libweave | fabric runtime images | `2.5.1` | `2.4.0acme5.0` | changed | Fabric Installer stock | #29 via #42 |
| ferry | pyproject.toml | `1.3.0` | `1.3.2` | upgraded |  | #30 via #43 |

Backend runtime versions are unchanged from v1.3.0:

| Backend | Version | CUDA |
|---|---|---|
| Swiftserve | `0.5.14` | 12.9 |
| Swiftserve | `0.5.14` | 13.0 |
| TensorLite | `2.1.0rc4` | 13.1 |

""" in train.notes("v1.3.1")
    later = train.notes("v1.4.0")
    assert "| Swiftserve (CUDA 13.0) | `0.5.14` | `0.6.1` | upgraded | #28 |" in later
    assert "\nBackend runtime versions:\n" in later
    assert "\nBackend runtime versions:\n" in train.notes("v1.2.0")


def test_a_pin_that_moves_to_another_source(repo):
    repo.commit("a (#1)", {"Dockerfile": '# ARG FERRY_VERSION=0\nARG FERRY_VERSION="1.10"\n'}, tag="v1.0.0")
    repo.commit("b (#2)", {"Dockerfile": "", "pins.json": '{"ferry": {"ref": 1.10}}', CONFIG: FERRY})
    assert rows(repo.draft()) == [("Ferry", "1.10", "1.10", False, ())]
    repo.commit("c (#3)", {"pins.json": '{"ferry": {"ref": 1.20}}'})
    assert rows(repo.draft()) == [("Ferry", "1.10", "1.20", True, (3,))]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("Cargo.lock", '# Generated.\nversion = 4\n\n[ferry]\nref = "1.10"\n'),
        ("Pipfile", '[ferry]\nref = "1.10"\n'),
        ("flake.lock", '{\n\t"ferry": {"ref": "1.10"}\n}\n'),
        ("Chart.lock", "ferry:\n  ref: 1.10\n"),
    ],
)
def test_a_source_whose_suffix_does_not_give_its_format(repo, file, text):
    repo.commit("Start", {file: text, CONFIG: FERRY.replace("pins.json", file)})
    listed = show_pins(repo=repo.path, offline=True)
    assert ([pin.version for pin in listed.pins], listed.warnings) == (["1.10"], ())


def test_a_declared_pin_replaces_only_its_own_row(repo):
    text = '[project]\ndependencies = ["ferry=={0}", "loom=={0}"]\n'
    config = "pins: [{name: The Ferry, sources: [{file: pyproject.toml, pattern: 'ferry==([0-9.]+)'}]}]"
    repo.commit("a (#1)", {"pyproject.toml": text.format(1), CONFIG: config}, tag="v1.0.0")
    repo.commit("b (#2)", {"pyproject.toml": text.format(2)})
    assert [pin.name for pin in repo.draft().pins] == ["The Ferry", "loom"]
    assert [pin.name for pin in repo.draft(paths=["src"]).pins] == []


def test_a_pin_that_the_baseline_keeps_elsewhere_is_not_called_added(repo):
    repo.commit("a (#1)", {"old/Dockerfile": "ARG FERRY_VERSION=1\n", CONFIG: FERRY}, tag="v1.0.0")
    repo.commit("b (#2)", {"old/Dockerfile": None, "Dockerfile": "ARG FERRY_VERSION=2\n"})
    release = repo.draft()
    assert rows(release) == [("Ferry", None, "2", False, ()), ("FERRY_VERSION", "1", "2", True, (2,))]
    assert codes(release) == ["pin-not-found"]


def test_a_broken_source_is_neither_unchanged_nor_removed(repo, pins):
    repo.commit("a (#1)", {"Dockerfile": "ARG FERRY_VERSION=1\n", CONFIG: FERRY}, tag="v1.0.0")
    repo.commit("b (#2)", {"pins.json": "{"})
    release = repo.draft()
    assert (release.pins, codes(release)) == ((), ["unreadable-pin"])
    result = pins(repo, "check")
    assert result.exit_code == 1
    assert "pins.json:1: not valid JSON" in result.stdout


def test_a_literal_pin_keeps_each_releases_value(repo):
    for number, value in enumerate(("0.8.1", "0.9.0", "1.0.0"), 1):
        config = f"pins: [{{name: outer, value: {value}}}]"
        repo.commit(f"build: outer (#{number})", {CONFIG: config}, tag=f"v{number}.0.0")
    assert rows(repo.draft("v2.0.0")) == [("outer", "0.8.1", "0.9.0", True, (2,))]


def test_check_reads_the_work_tree_and_names_both_places(train, pins):
    assert pins(train, "check").exit_code == 0
    train.write({"runners/launch.sh": "\nexec run-image swiftserve_v0.6.1.post1-cu130.sqsh\n"})
    result = pins(train, "check")
    message = "is 0.6.1 in container/context.yaml:5, but 0.6.1.post1 in runners/launch.sh:2"
    assert result.exit_code == 1
    assert message in result.stdout
    assert pins(train, "check", "HEAD").exit_code == 0
    train.git("commit", "-qam", "build: relaunch (#60)")
    assert [w.code for w in train.draft().warnings if message in w.message] == ["pin-drift"]


@pytest.mark.parametrize(
    ("path", "old", "new", "status", "words"),
    [
        ("container/context.yaml", "2.1.0rc4", "2.0.9", 1, "because earlier TensorLite releases cannot"),
        ("container/context.yaml", "2.1.0rc4", "nightly", 0, "[pin-not-comparable]"),
        ("container/context.yaml", "1.49.0", "1.50.0", 1, "its values do not list 1.50.0"),
        ("container/context.yaml", "tensorlite", "other", 1, "TensorLite was not found in container/"),
        ("runners/launch.sh", "swiftserve", "other", 1, "the mirror of Swiftserve was not found"),
        (
            CONFIG,
            'TensorLite, is: ">=2.1.0rc4"',
            'ferry, is: "<1.3"',
            1,
            "ferry is 1.3.2 in pyproject.toml:5",
        ),
        (CONFIG, 'TensorLite, is: ">=2.1.0rc4"', 'ferry, is: "v1.3.2"', 0, "No pin problems"),
        (CONFIG, "pin: TensorLite", "pin: TensorLight", 1, "Did you mean 'tensorlite'?"),
        (CONFIG, '">=0.6"', '"=>0.6"', 2, "expected a version or a range"),
        (CONFIG, "follows: Fabric Installer", "follows: libweave", 2, "follow each other"),
        (CONFIG, "note: Fabric Installer stock", "value: 1", 2, "exactly one of"),
        (CONFIG, "runners/launch.sh", "../launch.sh", 2, "from the repository's root"),
        (CONFIG, "runners/launch.sh", '"**/*.sh"', 0, "No pin problems"),
    ],
)
def test_check(train, pins, path, old, new, status, words):
    train.write({path: (train.path / path).read_text().replace(old, new)})
    result = pins(train, "check")
    assert result.exit_code == status
    assert words in result.stdout + result.stderr


def test_check_follows_no_link(train, pins, tmp_path):
    (tmp_path / "outside.sh").write_text("swiftserve_v9.9-x")
    (train.path / "runners/launch.sh").unlink()
    (train.path / "runners/launch.sh").symlink_to(tmp_path / "outside.sh")
    problems = json.loads(pins(train, "check", "--format", "json").stdout)["problems"]
    assert [problem["code"] for problem in problems] == ["unreadable-pin"]


def test_diff_in_a_shallow_clone(train, pins, tmp_path):
    shallow = train.clone(tmp_path / "shallow", "--depth=1", "--no-single-branch")
    found = json.loads(pins(shallow, "diff", "v1.3.2", "v1.4.1", "--format", "json").stdout)
    assert (found["pins"][0]["new"], found["pins"][0]["numbers"]) == ("0.6.1", [])
    assert [warning["code"] for warning in found["warnings"]] == ["shallow-clone"]


def test_show_diff_and_history(train, pins, tmp_path):
    bare = train.clone(tmp_path / "bare", "--bare")
    shown = json.loads(pins(bare, "show", "1.3.0", "--format", "json").stdout)["pins"]
    assert [(pin["name"], pin["version"]) for pin in shown[:2]] == [
        ("Fabric Installer", "1.47.0"),
        ("libweave", "2.5.1"),
    ]
    assert "pyproject.toml:5" in pins(bare, "show").stdout
    diff = pins(bare, "diff", "v1.3.0", "v1.3.1", "--path", "*.toml", "--format", "markdown").stdout
    assert diff.splitlines()[2:] == ["| ferry | pyproject.toml | 1.3.0 | 1.3.2 | upgraded | #30 |"]
    history = pins(bare, "history", "ferry", "--limit", 5, "--format", "markdown").stdout
    assert history.splitlines()[-2:] == ["| v1.3.1 | 1.3.2 |", "| v1.3.0 | 1.3.0 |"]
    assert "Swiftserve (CUDA 13.0)" in pins(bare, "history").stdout
    unknown = pins(bare, "history", "fery")
    assert (unknown.exit_code, "Did you mean 'ferry'?" in unknown.stderr) == (2, True)
