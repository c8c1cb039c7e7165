"""Which project a clone is of, however it was made."""

import pytest

from relnotes.errors import GitError
from relnotes.forges.github.access import find_endpoint
from relnotes.git.process import Git
from relnotes.project.project import Project
from tests.support.repo import Repo


@pytest.mark.parametrize(
    ("url", "old", "new", "home"),
    [
        ("gh:acme/pot", "gh:", "git@github.com:", "https://github.com/acme/pot"),
        ("acme:pot", "acme:", "https://git.example/acme/", "https://git.example/acme/pot"),
        ("lab:a/b/pot.git", "lab:", "git@gitlab.com:", "https://gitlab.com/a/b/pot"),
        (
            "https://github.com/a/pot",
            "https://github.com/",
            "https://mirror.example/",
            "https://github.com/a/pot",
        ),
    ],
)
def test_links_lead_to_the_forge_through_instead_of(repo, url, old, new, home):
    repo.git("remote", "add", "origin", url)
    repo.git("config", f"url.{new}.insteadOf", old)
    assert Project(repo.path, offline=True).remote.url == home


@pytest.mark.parametrize(
    ("origin", "in_actions", "home", "codes"),
    [
        ("github.com/other/pot", "true", "github.com/other/pot", []),
        ("gitlab.com/a/b/pot", "true", "gitlab.com/a/b/pot", []),
        ("github.com/other/pot", "", "github.com/acme/widget", ["other-repository"]),
        ("github.com/fork/widget", "true", "github.com/acme/widget", []),
    ],
)
def test_a_clone_of_another_project_than_the_variables(repo, monkeypatch, origin, in_actions, home, codes):
    repo.git("remote", "add", "origin", f"https://{origin}")
    monkeypatch.setenv("GITHUB_REPOSITORY", "acme/widget")
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://github.com")
    monkeypatch.setenv("GITHUB_ACTIONS", in_actions)
    release = repo.draft("v1.0.0")
    assert (release.repository_url, [each.code for each in release.warnings]) == (f"https://{home}", codes)


def test_sha_256_ids_are_looked_up(tmp_path, github, monkeypatch):
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    repo = Repo(tmp_path / "long")
    repo.commit("Start", tag="v1.0.0")
    repo.revert(repo.commit("feat: add a lid"))
    sha = repo.commit("wip", tag="v1.0.1")
    github.pull(7, "fix: close the tap", sha)
    changes = repo.draft("v1.0.1", offline=False).changes
    assert (len(sha), [each.number for each in changes if each.status == "listed"]) == (64, [7])


def test_an_option_that_git_lacks_names_the_version_needed(repo):
    with pytest.raises(GitError, match=r"needs git 2\.\d+ or newer"):
        Git(repo.path, offline=True).run("merge-base", "--newer-than-this-git")


@pytest.mark.parametrize(
    ("origin", "more", "api", "token"),
    [
        ("github.com", {}, "https://api.github.com", None),
        ("github.com", {"GITHUB_API_URL": "https://api.github.com"}, "https://api.github.com", "job"),
        ("git.example", {}, "https://git.example/api/v3", "job"),
        ("b.example", {}, "https://b.example/api/v3", None),
        ("b.example", {"GH_HOST": "b.example"}, "https://b.example/api/v3", "own"),
    ],
)
def test_a_jobs_api_and_token_are_for_its_own_server(repo, origin, more, api, token):
    repo.git("remote", "add", "origin", f"https://{origin}/other/pot")
    project = Project(repo.path, offline=True)
    project.environment |= {
        "GITHUB_ACTIONS": "true",
        "GITHUB_REPOSITORY": "acme/widget",
        "GITHUB_SERVER_URL": "https://git.example",
        "GITHUB_API_URL": "https://git.example/api/v3",
        "GITHUB_TOKEN": "job",
        "GH_ENTERPRISE_TOKEN": "own",
        **more,
    }
    endpoint, found = find_endpoint(project.remote, project.environment), project.github.token
    assert (endpoint.api_url, found and found.value) == (api, token)
