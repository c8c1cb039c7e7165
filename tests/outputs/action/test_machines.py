"""Runners and checkouts other than GitHub's usual ones."""

import os

import pytest

from tests.support.runner import ACTION, PYTHON


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return str(path)


def test_a_python_is_shown_its_shared_library(runner, tmp_path):
    loader = f'\ncase "$LD_LIBRARY_PATH" in {tmp_path}/x64/lib*) ;; *) exit 127 ;; esac\n'
    runner.python = script(tmp_path / "x64/bin/python", PYTHON.replace("\n", loader, 1))
    script(tmp_path / "path/python3", "#!/bin/sh\nexit 1\n")
    runner.variables["PATH"] = f"{tmp_path}/path:{os.environ['PATH']}"
    run = runner.run("merge_group", "refs/heads/main", {}, {})
    assert run.status == 0, run.log


@pytest.mark.parametrize(("own", "status"), [(PYTHON, 0), ("#!/bin/sh\nexit 1\n", 1)], ids=["fit", "too old"])
def test_with_no_build_the_jobs_own_python_is_tried(runner, tmp_path, own, status):
    assert ACTION["runs"]["steps"][0]["continue-on-error"]
    runner.python = ""
    script(tmp_path / "path/python3", own)
    runner.variables["PATH"] = f"{tmp_path}/path:{os.environ['PATH']}"
    run = runner.run("merge_group", "refs/heads/main", {}, {})
    assert (run.status, "Python 3.11 or newer" in run.log) == (status, bool(status)), run.log


def test_another_owners_checkout_is_opened_only_in_a_job(train, run, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    arguments = ("draft", "v1.3.1", "--offline", "-C", train.path / "container")
    assert "safe.directory" in run(*arguments).stderr
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    assert run(*arguments).stdout.startswith("# Kestrel v1.3.1")


@pytest.mark.parametrize(("tag", "version"), [("v1", ""), ("v1.4", ""), ("v1", "v1")])
def test_a_moving_tag_is_nothing_to_do(runner, site, train, tag, version):
    train.tag(tag, ref="v1.4.1")
    run = runner.push_tag(tag, version=version)
    assert (run.status, run.commands, site.writes) == (0, set(), []), run.log


def test_a_tag_made_after_the_checkout_is_fetched(runner, site, train):
    def deepen_then_tag(clone):
        clone.git("fetch", "-q", "--unshallow", "--tags", "origin")
        train.tag("v1.5.0")

    runner.after_checkout = deepen_then_tag
    run = runner.run("workflow_dispatch", "refs/heads/main", {}, {"version": "1.5.0"})
    assert (run.status, [release["tag_name"] for release in site.releases]) == (0, ["v1.5.0"]), run.log
