from pathlib import Path

import pytest

from tests.support.runner import ROOT

AWKWARD = '$(touch made) `touch made` "; touch made; " ##[add-mask]x %0A::set-output name=version::9'


def test_a_tag_push_publishes_with_what_only_the_default_branch_has(runner, site, train):
    train.git("tag", "-fam", "Annotated", "v1.3.1", "v1.3.1")
    run = runner.push_tag("v1.3.1")
    assert (run.status, run.commands) == (0, set()), run.log
    (release,) = site.releases
    assert (release["name"], site.latest) == ("Kestrel v1.3.1", None)
    assert "run out of file descriptors" in release["body"]
    assert "Intermittent stall on a newly started worker" in release["body"]
    assert (run.outputs["version"], run.outputs["release-url"]) == ("v1.3.1", release["html_url"])
    assert Path(run.outputs["notes-file"]).read_text("utf-8").startswith("# Kestrel v1.3.1\n")
    assert release["body"] in run.summary
    assert (run.temp / "pip-call").read_text().endswith(f" {ROOT}\n")


@pytest.mark.parametrize("event", ["pull_request", "pull_request_target"])
def test_a_pull_requests_words_stay_text_and_its_files_are_not_obeyed(runner, site, train, github, event):
    train.branch("topic")
    own_files = {
        ".relnotes/templates/default.md.j2": "- its own template",
        ".relnotes/config.yaml": "not: valid",
        ".github/release.yml": "changelog: {categories: [{title: Its own, labels: ['*']}]}",
        "full": "- a file named like a template",
        "relnotes.py": "open('made', 'w')",
        "container/context.yaml": (train.path / "container/context.yaml").read_text().replace("1.49", "1.47"),
    }
    train.commit("wip", own_files)
    pull = github.pull(60, f"fix: {AWKWARD}", merged=False, labels=["::error::x"])
    run = runner.pull_request(pull, event=event, template="full", check="true")
    assert (run.status, run.commands, run.outputs["version"]) == (0, set(), "Unreleased"), run.log
    (comment,) = site.comments
    assert "Under Bug Fixes" in comment["body"]
    assert "Fabric Installer `1.49.0` → `1.47.0`" in comment["body"]
    assert run.summary.strip() in comment["body"]
    assert not list(run.temp.rglob("made"))


def test_a_forks_preview_goes_to_the_summary_and_the_check_still_fails(runner, site, train, github):
    train.branch("topic", "release/1.3")
    train.commit("wip")
    site.make_read_only()
    pull = github.pull(60, "Router odds and ends", merged=False, base="release/1.3")
    run = runner.pull_request(pull, check="true")
    assert (run.status, run.commands, site.comments) == (1, {"warning", "error"}, []), run.log
    assert run.summary.count("### Release note preview") == 1
    assert "`fix: Router odds and ends`" in run.summary
    assert run.outputs["version"] == "v1.3.3"


def test_a_pull_request_without_a_note_fails_where_one_is_required(runner, site, train, github):
    train.branch("topic", "release/1.3")
    train.commit("wip")
    pull = github.pull(60, "fix: close sockets", merged=False, base="release/1.3")
    run = runner.pull_request(pull, require_note="true")
    assert (run.status, "--type fix --number 60" in run.log, len(site.comments)) == (1, True, 1), run.log


@pytest.mark.parametrize("name", ["version", "draft", "path"])
def test_an_input_stays_text(runner, site, name):
    run = runner.push_tag("v1.3.1", **{name: f"x\n::add-mask::y\n{AWKWARD}"})
    assert (run.status, run.commands, site.writes) == (2, {"error"}, []), run.log
    assert not list(run.temp.rglob("made"))


def test_a_manual_run_drafts_the_version_that_it_is_given(runner, site):
    run = runner.run("workflow_dispatch", "refs/heads/main", {}, {"version": "1.4.1", "draft": "true"})
    assert run.status == 0, run.log
    assert [(release["tag_name"], release["draft"]) for release in site.releases] == [("v1.4.1", True)]


@pytest.mark.parametrize(
    ("action", "version", "published"),
    [("closed", "v1.5.0", ["v1.5.0"]), ("labeled", "v1.5.0", []), ("closed", "main", [])],
)
def test_a_version_is_published_by_the_run_for_a_merge_alone(runner, site, train, action, version, published):
    train.commit("fix: close sockets (#60)")
    site.know_history()
    site.heads[60] = train.sha()
    runner.after_checkout = lambda clone: train.tag("v1.5.0")
    pull = {"number": 60, "merged": True, "base": {"ref": "main"}, "head": {"sha": train.sha()}}
    payload = {"action": action, "pull_request": pull}
    run = runner.run("pull_request", "refs/heads/main", payload, {"version": version})
    assert (run.status, [release["tag_name"] for release in site.releases]) == (0, published), run.log
    assert ("only a preview" in run.log, len(site.comments)) == (not published, not published)


def test_a_dry_run_still_makes_the_notes(runner, site):
    run = runner.push_tag("v1.4.1", dry_run="true")
    assert (run.status, site.writes, run.outputs["release-url"]) == (0, [], ""), run.log
    assert "cold start" in run.summary


@pytest.mark.parametrize(
    ("event", "payload", "status"),
    [("push", '{"deleted": true}', 0), ("merge_group", "{}", 0), ("push", "", 2), ("push", "[1", 2)],
)
def test_other_events_write_nothing(run, repo, github, monkeypatch, event, payload, status):
    repo.write({"event.json": payload})
    monkeypatch.setenv("GITHUB_EVENT_NAME", event)
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(repo.path / "event.json"))
    assert (run("action", "-C", repo.path).exit_code, github.requests) == (status, [])
