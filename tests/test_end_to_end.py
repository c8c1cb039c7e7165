"""One fix on the example release train, from its author's preview to the release that users read."""

from pathlib import Path

from tests.support.fake_github import github  # noqa: F401
from tests.support.fake_github_writes import site  # noqa: F401
from tests.support.repo import CAROL
from tests.support.runner import Runner

WORDING = "Large models no longer time out on their first load"


def test_from_a_preview_through_curation_and_a_tag_push_to_a_release(train, site, github, run, tmp_path):  # noqa: F811
    site.origin, runner = train, Runner(site, tmp_path)
    site.know_history()

    def relnotes(*args, status=0):
        result = run(*args, "-C", train.path)
        assert result.exit_code == status, result.output
        return result

    # The contributor's first title fits no section, and the suggested one does.
    train.branch("topic")
    work = train.commit(
        "loader: patience with big models", {"kestrel/loader.py": "wait = 600\n"}, author=CAROL
    )
    title = "fix(loader): patience with big models"
    assert title in relnotes("preview", "--check", status=1).stderr
    pull = github.pull(60, title, merged=False, author="carol")
    assert runner.pull_request(pull, check="true").status == 0
    line = "- **loader:** Patience with big models by @carol in #60"
    assert line in site.comments[0]["body"].splitlines()

    # It is merged, and prints as promised. Then it is backported.
    pull.merged, pull.sha = True, train.pick(work, message=f"{title} (#60)", author=CAROL)
    assert line in relnotes("draft").stdout.splitlines()
    train.switch("release/1.3")
    picked = train.pick(pull.sha, message=f"[release/1.3] {title} (#61)", x=True)
    github.pull(61, f"[release/1.3] {title}", picked, base="release/1.3")

    # The release manager curates on main, which the tag will not hold.
    train.switch("main")
    relnotes("issues", "fix", "slow-first-load", "--by", "60")
    relnotes("curate", "v1.3.3")
    curation = train.path / ".relnotes/releases/v1.3.3.yaml"
    curation.write_text(curation.read_text("utf-8").replace("Patience with big models", WORDING), "utf-8")
    train.git("add", "-A")
    train.commit("docs: curate v1.3.3", {})
    reviewed = relnotes("draft", "v1.3.3").stdout

    # CI publishes the pushed tag, and a second run changes nothing.
    train.git("tag", "-am", "Kestrel 1.3.3", "v1.3.3", "release/1.3")
    pushed = runner.push_tag("v1.3.3")
    assert (pushed.status, pushed.commands) == (0, set()), pushed.log
    (release,) = site.releases
    assert (release["name"], release["draft"], site.latest) == ("Kestrel v1.3.3", False, None)
    assert f"{WORDING} (#60 via #61)" in release["body"]
    assert (
        "**Fixed in this release:**\n  - The first load of a large model can time out (#60)"
        in release["body"]
    )
    notes = Path(pushed.outputs["notes-file"]).read_text("utf-8")
    assert notes == reviewed.replace("https://github.example", github.server_url)
    assert runner.push_tag("v1.3.3").outputs["release-url"] == release["html_url"]
    assert [request.path.rpartition("/")[2] for request in site.writes] == ["comments", "releases"]
