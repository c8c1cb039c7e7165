"""One release whose every word is awkward, through each command that quotes it."""

import json
import os
import re
from pathlib import Path

import pytest

from relnotes.cli.output import report_edit
from relnotes.model.edits import Edit
from tests.support.gfm import Shown
from tests.support.repo import Repo
from tests.support.rst import parsed

WORDS = "https://x.example/`<u>` https://x.example/<u> ##[error]a `##[error]b` @acme/all"
LINES = f"{WORDS}\n\n::error::c\n\n```\n::error::d\n```\n"
ASKED = "Does this PR introduce any user-facing change?"


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("awkward"))
    code = f"import os\ndef boil(lid={WORDS!r}): ...\n"
    start = {"towncrier.toml": '[tool.towncrier]\ndirectory = "changes"\n', "requirements.txt": "tap==1\n"}
    repo.commit("Start", {**start, "pot/__init__.py": f"{code}os.getenv('##[error]<u>')\n"}, tag="v1.0.0")
    repo.git("branch", "release/1.0")
    repo.commit(f"fix: parse {WORDS} (#1)", {"a.c": "a", "changes/1.bugfix.md": f"Fragment {LINES}"})
    repo.commit(
        f"feat!: drop {WORDS} (#2)\n\n{ASKED}\nYes, users must set {LINES}",
        {"pot/__init__.py": "def boil(lid=None): ...\n", "requirements.txt": "tap==2\n"},
        author="##[error] *Eve* @acme/all <eve@example.com>",
    )
    repo.commit(f"feat: pour {WORDS} (#3)\n\n```release-note\nDescribed {WORDS}\n```")
    repo.commit(
        f"feat!: stir (#4)\n\nBREAKING CHANGE: Footer {WORDS}",
        author="J <1+john_corp@users.noreply.github.com>",
    )
    repo.revert(repo.commit(f"feat: whistle {WORDS} (#5)"))
    repo.tag("v2.0.0")
    repo.branch("topic")
    repo.commit(f"feat: ring {WORDS}")
    ledger = {"issues": [{"id": "drip", "title": WORDS, "since": "v1.0.0"}]}
    repo.write(
        {"##[error].md": f"- Whistle {WORDS} (#5)\n", ".relnotes/known-issues.yaml": json.dumps(ledger)}
    )
    return repo


@pytest.mark.parametrize("command", ["draft v2.0.0", "preview --format markdown"])
def test_github_shows_it_as_text(awkward, run, command):
    shown = Shown(run(*command.split(), "--offline", "-C", awkward.path).stdout)
    assert ("<u>" in shown.text, "u" in shown.tags, "@acme/all" in shown.prose) == (True, False, False)
    if command.startswith("draft"):
        assert all(
            word in shown.text for word in ("Fragment", "must set", "Described", "Footer", "@john_corp")
        )


@pytest.mark.parametrize(
    "command",
    [
        *(f"draft v2.0.0 --format {name}" for name in ("markdown", "rst", "html")),
        "explain 1 v2.0.0",
        "backports release/1.0",
        "curate v2.0.0 --dry-run",
        "changelog v2.0.0 --dry-run",
        "publish v2.0.0 --dry-run",
        "verify v2.0.0 --notes ##[error].md",
        "issues list",
        "preview",
        "next",
    ],
)
def test_a_runner_finds_no_command_in_it(awkward, run, monkeypatch, command):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.chdir(awkward.path)
    log = run(*command.split(), "--offline").output
    assert re.search(r"error\\?\]", log), log
    assert not re.search(r"(?m)##\[|^\s*::error::", log)


@pytest.mark.parametrize("output_format", ["markdown", "rst", "html"])
def test_what_was_pasted_from_a_terminal_keeps_only_its_words(repo, run, output_format):
    def pasted(name):
        return (
            f"Said \x1b[1;32m{name}\x1b[0m\x1b[K, \u202ethen\x07 <\x1b[0mu> https://x.example/__{name}__.html"
        )

    issue = {"id": "drip", "title": "Drips", "since": "v1.1.0", "symptom": pasted("issue").partition("<")[0]}
    perf = [
        {"config-keys": ["a\x1b[0m"], "description": [pasted("perf")], "pr-link": "https://x.example/pull/1"}
    ]
    repo.commit("Start", {"towncrier.toml": '[tool.towncrier]\ndirectory = "changes"\n'}, tag="v1.0.0")
    repo.commit(
        f"fix: {pasted('title')} (#1)", {"perf-changelog.yaml": json.dumps(perf)[1:-1].join(("- ", "\n"))}
    )
    repo.commit(
        "fix: a (#2)", {"changes/2.bugfix.md": pasted("fragment"), "changes/+\u202e.bugfix.md": b"\xff"}
    )
    repo.commit("fix: b (#3)", {"changes/3.bugfix.rst": pasted("rest")})
    repo.commit(f"feat!: c (#4)\n\nBREAKING CHANGE: {pasted('footer')}")
    repo.commit(f"feat: d (#5)\n\n```release-note\n{pasted('described')}\n```", tag="v1.1.0")
    repo.write({".relnotes/known-issues.yaml": json.dumps({"issues": [issue]})})
    result = run("draft", "v1.1.0", "--format", output_format, "--offline", "-C", repo.path)
    assert not re.search(r"[\x1b\x07\u202e]|32m|\[0m", result.output)
    shown = Shown(result.stdout)
    text = parsed(result.stdout).astext() if output_format == "rst" else shown.text
    assert output_format == "rst" or "u" not in shown.tags
    assert "Said issue," in text
    for name in ("title", "perf", "fragment", "rest", "footer", "described"):
        assert f"Said {name}," in text
        assert f"https://x.example/__{name}__.html" in text


def test_json_means_the_same_in_a_runners_log(awkward, run, monkeypatch):
    arguments = ("draft", "v2.0.0", "--format", "json", "--offline", "-C", awkward.path)
    plain = run(*arguments).stdout
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    logged = run(*arguments).stdout
    assert ("##[" in plain, "##[" in logged, json.loads(logged)) == (True, False, json.loads(plain))


def test_a_file_on_another_drive_is_named_in_full(monkeypatch, capsys):
    def across_drives(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", across_drives)
        report_edit(Edit(path=Path("/d/notes.md"), old=None, new=b"a\n"), dry_run=True)
    assert "d/notes.md" in capsys.readouterr().out
