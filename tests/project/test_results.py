"""A warm cache gives what an empty one does, whatever changed in between."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from relnotes.project import results
from relnotes.storage.cache import Cache

FLY, SING = (f"def {name}(far=1): ...\n" for name in ("fly", "sing"))
NOTES = "".join(f"line {number}\n" for number in range(20))


@pytest.fixture(autouse=True)
def _every_release_is_large(monkeypatch):
    monkeypatch.setattr(results, "LARGE", 0)


@pytest.fixture
def forked(repo):
    """v1.0.1 has an unmarked pick of #1, a pin that moved, and a name that went."""
    files = {"wren/__init__.py": FLY + SING, "requirements.txt": "seed==1.0\n", "nest.c": NOTES}
    repo.commit("Start", files, tag="v1.0.0")
    repo.commit("docs: start the nest (#2)", {"nest.c": f"top\n{NOTES}"})
    fix = repo.commit("fix: end the nest (#1)", {"nest.c": f"top\n{NOTES}end\n"})
    for name in "abc":
        repo.commit(f"fix: {name} there", {f"{name}.c": "there\n"})
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(fix, message="Mend it (#7)")
    for name in "abc":
        repo.commit(f"fix: {name} here", {f"{name}.c": "here\n"})
    repo.commit("Bump seed (#8)", {"requirements.txt": "seed==2.0\n", "pyproject.toml": "[broken"})
    repo.commit("fix: hush (#9)", {"wren/__init__.py": FLY}, tag="v1.0.1")
    repo.switch("main")
    return repo


@pytest.fixture
def cold(tmp_path_factory, monkeypatch):
    def draft(repo, **options):
        with monkeypatch.context() as patch:
            patch.setenv("RELNOTES_CACHE_DIR", str(tmp_path_factory.mktemp("empty")))
            return repo.draft("v1.0.1", **options)

    return draft


@pytest.fixture
def steps_run(monkeypatch):
    steps, save = [], Cache.save

    def noting(self, key, value):
        if self._folder.name == "results":
            steps.append(key.split()[0])
        save(self, key, value)

    monkeypatch.setattr(Cache, "save", noting)
    return steps


def test_a_second_draft_repeats_no_step_and_keeps_the_warnings(forked, steps_run):
    first = forked.draft("v1.0.1")
    assert {
        "cited",
        "deltas",
        "patches",
        "traces",
        "changes",
        "pins",
        "api",
        "facts",
        "review",
        "highlights",
    } <= set(steps_run)
    assert [warning.code for warning in first.warnings] == ["unreadable-manifest"]
    steps_run.clear()
    assert forked.draft("v1.0.1") == first
    assert not steps_run


def start_a_draft(repo, **variables):
    code = (
        "import relnotes, relnotes.project.results as r; r.LARGE = 0\n"
        "release = relnotes.draft('v1.0.1', offline=True); print(release, relnotes.render_notes(release))"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(results.__file__).parents[2])} | variables
    return subprocess.Popen(
        [sys.executable, "-c", code], cwd=repo.path, env=environment, stdout=subprocess.PIPE
    )


def output_of(process):
    output, _ = process.communicate()
    assert process.returncode == 0
    return output


def test_other_processes_find_what_one_kept(forked):
    kept = []
    for seed in "123":
        output_of(start_a_draft(forked, PYTHONHASHSEED=seed))
        kept.append(set(Path(os.environ["RELNOTES_CACHE_DIR"]).glob("results/*")))
    assert kept[0] == kept[2] != set()


def test_drafts_that_fill_one_cache_at_once_agree_with_one_that_is_alone(forked, tmp_path):
    alone = output_of(start_a_draft(forked, RELNOTES_CACHE_DIR=str(tmp_path / "apart")))
    together = [start_a_draft(forked) for _ in range(3)]
    assert [output_of(each) for each in together] == [alone] * 3
    assert output_of(start_a_draft(forked)) == alone


def test_a_submodule_is_no_missing_file(repo, steps_run):
    def move(message, digit):
        repo.git("update-index", "--add", "--cacheinfo", f"160000,{digit * 40},vendor/seed")
        repo.git("commit", "-qm", message)

    repo.commit("Start")
    move("Add seed", "1")
    repo.tag("v1.0.0")
    move("fix: move seed (#1)", "2")
    repo.branch("release/1.0", "v1.0.0")
    move("[Backport #1] fix: move seed (#7)", "3")
    repo.tag("v1.0.1")
    assert repo.draft("v1.0.1").warnings == ()
    assert "traces" in steps_run


def test_a_damaged_cache_is_rebuilt(forked, steps_run):
    first = forked.draft("v1.0.1")
    for path in Path(os.environ["RELNOTES_CACHE_DIR"]).glob("results/*"):
        path.write_bytes(path.read_bytes()[:-1])
    assert forked.draft("v1.0.1") == first
    steps_run.clear()
    assert forked.draft("v1.0.1") == first
    assert not steps_run


def test_another_edition_of_relnotes_uses_nothing(forked, steps_run, monkeypatch):
    forked.draft("v1.0.1")
    steps = steps_run.copy()
    steps_run.clear()
    monkeypatch.setattr(results, "_edition", lambda _: "next")
    forked.draft("v1.0.1")
    assert steps_run == steps


def writes(name, text):
    return lambda repo: repo.write({name: text})


def replaces(path, text):
    def replace(repo):
        stand_in = repo.git("hash-object", "-w", "--stdin", stdin=text)
        repo.git("replace", repo.git("rev-parse", f"v1.0.1:{path}"), stand_in)

    return replace


CHANGES = {
    "api settings": writes(".relnotes/config.yaml", "api: {ignore: wren.sing}"),
    "pin settings": writes(".relnotes/config.yaml", "pin_discovery: {ignore: seed}"),
    "spellings": writes(".relnotes/categories.yaml", "backports: {ours: {subject: '^Bump (?P<title>.+)'}}"),
    "curation": writes(".relnotes/releases/v1.0.1.yaml", "changes: {9: {original: 2}}"),
    "mailmap": writes(".mailmap", "Renamed <1+alice@users.noreply.github.com>"),
    "main moves": lambda repo: repo.git("reset", "-q", "--hard", "v1.0.0"),
    "the tag moves": lambda repo: repo.git("tag", "-f", "v1.0.1", "v1.0.1~"),
    "a remote": lambda repo: repo.git("remote", "add", "origin", "https://gitlab.com/acme/seed.git"),
    "replaced code": replaces("wren/__init__.py", SING),
    "a replaced manifest": replaces("requirements.txt", "seed==3.0\n"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_what_changes_a_draft_changes_a_warm_one(forked, cold, change):
    before = forked.draft("v1.0.1")
    change(forked)
    assert forked.draft("v1.0.1") == cold(forked) != before


def test_attributes_that_change_patches_are_minded(forked, steps_run):
    forked.draft("v1.0.1")
    steps_run.clear()
    forked.write({".gitattributes": "nest.c -diff"})
    forked.draft("v1.0.1")
    assert "patches" in steps_run


def test_a_partial_clone_says_what_it_lacks_until_it_has_it(forked, cold, tmp_path):
    whole = forked.draft("v1.0.1")
    clone = forked.clone(tmp_path / "partial", "--filter=blob:none")
    lacking = clone.draft("v1.0.1")
    assert lacking == cold(clone)
    assert not lacking.api_changes
    clone.git("fetch", "-q", "--refetch", "--no-filter", "origin")
    fetched = clone.draft("v1.0.1")
    assert (fetched.changes, fetched.pins, fetched.api_changes) == (
        whole.changes,
        whole.pins,
        whole.api_changes,
    )


def test_a_result_without_a_lost_blob_is_not_kept(forked, cold):
    oid = forked.git("rev-parse", "v1.0.1:requirements.txt")
    path = forked.path / ".git" / "objects" / oid[:2] / oid[2:]
    aside = path.rename(path.with_name("aside"))
    without = forked.draft("v1.0.1")
    aside.rename(path)
    assert forked.draft("v1.0.1") == cold(forked) != without
