import os
import re
import shlex
import shutil
import subprocess
from dataclasses import fields

import pytest
from ruamel.yaml import YAML

from relnotes.outputs.action.run import Inputs, read_inputs
from relnotes.outputs.init.files import PLACEHOLDER_ACTION
from tests.support.runner import ACTION, ROOT

WORKFLOWS = sorted((ROOT / "templates/workflows").glob("*.yml"))
HOOKS = YAML(typ="safe").load(ROOT / ".pre-commit-hooks.yaml")
# Read on import, as the tests then clear the environment.
ACTIONLINT = os.environ.get("RELNOTES_ACTIONLINT") or shutil.which("actionlint")


def test_no_script_holds_an_expression_or_imports_from_the_checkout():
    scripts = "".join(step.get("run", "") for step in ACTION["runs"]["steps"])
    assert "${{" not in scripts
    assert scripts.count(" -m ") == scripts.count(" -I -m ") == 3


def test_every_action_that_is_used_is_pinned_to_a_commit():
    texts = "".join(path.read_text("utf-8") for path in (ROOT / "action.yml", *WORKFLOWS))
    used = set(re.findall(r"uses: (\S+)", texts)) - {PLACEHOLDER_ACTION}
    assert {re.sub(r"@[0-9a-f]{40}$", "", each) for each in used} == {
        "actions/checkout",
        "actions/setup-python",
    }


def test_each_hook_runs_at_one_stage():
    assert [len(set(hook["stages"]) - {"manual"}) for hook in HOOKS] == [1] * len(HOOKS)


@pytest.mark.parametrize(("is_detached", "base"), [(False, ""), (True, ""), (True, "main")])
def test_the_perf_hook_asks_for_depth(train, run, monkeypatch, tmp_path, is_detached, base):
    train.branch("topic")
    train.commit("Start a perf changelog", {"perf-changelog.yaml": "[]\n"})
    train.switch("main")
    clone = train.clone(tmp_path / "shallow", "--depth=1", "--branch=topic")
    if is_detached:
        clone.git("checkout", "-q", "--detach")
    monkeypatch.setenv("GITHUB_BASE_REF", base)
    result = run("perf", "check", "--offline", "-C", clone.path)
    assert (result.exit_code, "fetch-depth: 0" in result.stderr) == (2, True)


def test_the_action_the_code_and_the_manual_agree_on_the_inputs():
    passed = ACTION["runs"]["steps"][-1]["env"]
    names = {field.name: field.name.replace("_", "-") for field in fields(Inputs)}
    assert all(passed[f"INPUT_{key.upper()}"] == f"${{{{ inputs.{name} }}}}" for key, name in names.items())
    defaults = {f"INPUT_{key.upper()}": ACTION["inputs"][name]["default"] for key, name in names.items()}
    assert read_inputs(defaults) == Inputs()
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in (*ACTION["inputs"], *ACTION["outputs"]) if f"| `{name}` |" not in manual] == []


@pytest.mark.skipif(not ACTIONLINT, reason="actionlint is not installed")
def test_the_workflows_and_the_action_pass_actionlint(repo):
    """Only where it is used as a local action does actionlint read action.yml."""
    repo.write({"action.yml": (ROOT / "action.yml").read_bytes()})
    for path in WORKFLOWS:
        text = path.read_text("utf-8")
        local = text.replace(PLACEHOLDER_ACTION, "./")
        repo.write({f".github/workflows/{path.name}": text, f".github/workflows/local-{path.name}": local})
    done = subprocess.run([ACTIONLINT], cwd=repo.path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("hook", "damage"),
    [
        ("relnotes-pins", {"runners/launch.sh": "swiftserve_v0.1-x"}),
        ("relnotes-perf", {"perf-changelog.yaml": "[]\n"}),
    ],
)
def test_a_hook_passes_until_its_files_are_damaged(train, run, monkeypatch, hook, damage):
    entry = "- config-keys: [a]\n  description: [Faster]\n  pr-link: https://github.example/acme/kestrel/pull/25\n"
    train.commit("Start a perf changelog", {"perf-changelog.yaml": entry})
    train.branch("topic")
    monkeypatch.chdir(train.path)
    (arguments,) = [shlex.split(each["entry"])[1:] for each in HOOKS if each["id"] == hook]
    assert run(*arguments).exit_code == 0
    train.write(damage)
    assert run(*arguments).exit_code == 1


@pytest.mark.parametrize("pushed", ["topic", "main", "release/1.4"])
@pytest.mark.parametrize(("title", "status"), [("feat: add a lid", 1), ("chore: tidy", 0)])
def test_the_note_hook_checks_the_branch_that_is_pushed(
    train, run, monkeypatch, tmp_path, pushed, title, status
):
    clone = train.clone(tmp_path / "clone")
    clone.git("checkout", "-q", *(["-b"] if pushed == "topic" else []), pushed)
    clone.commit(title)
    clone.branch("elsewhere", "origin/main")
    monkeypatch.chdir(clone.path)
    monkeypatch.setenv("PRE_COMMIT_LOCAL_BRANCH", f"refs/heads/{pushed}")
    (arguments,) = [shlex.split(each["entry"])[1:] for each in HOOKS if each["id"] == "relnotes-note"]
    result = run(*arguments)
    assert result.exit_code == status, result.output
