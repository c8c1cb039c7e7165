"""The manual stays true: its commands run, its links lead somewhere, and its references are current."""

import re
import shlex
from pathlib import Path

import pytest

from docs import generate

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands_in(page):
    blocks = re.findall(r"^ *```sh\n(.*?)^ *```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    lines = [line.strip() for block in blocks for line in block.replace("\\\n", "").splitlines()]
    return [shlex.split(line, comments=True) for line in lines if line.startswith(("relnotes ", "git "))]


@pytest.mark.parametrize("page", [page for page in PAGES if commands_in(page)], ids=lambda page: page.name)
def test_the_commands_of_a_page_run_in_order_on_the_example(page, train, run, monkeypatch):
    monkeypatch.chdir(train.path)
    for program, *args in commands_in(page):
        if program == "git":
            train.git(*args)
        else:
            result = run(*args, "--offline")
            assert result.exit_code == 0, f"relnotes {shlex.join(args)}\n{result.output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_readme_shows_the_examples_real_output(train):
    train.git("reset", "-q", "--hard", "HEAD~1")  # To before it had settings.
    assert train.notes("v1.3.1") in PAGES[0].read_text("utf-8")


def test_the_generated_references_are_current():
    stale = [
        name for name, text in generate.pages().items() if (ROOT / "docs" / name).read_text("utf-8") != text
    ]
    assert stale == [], "run python docs/generate.py"


def test_the_library_example_runs(train, monkeypatch, capsys):
    monkeypatch.chdir(train.path)
    exec(re.search(r"```python\n(.*?)```", generate.LIBRARY_INTRO, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("# Kestrel v1.3.1\n")
