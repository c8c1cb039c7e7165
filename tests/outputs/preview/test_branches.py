import pytest

import relnotes
from tests.support.repo import BOB

OWN_TEMPLATE = (
    "{% for change in changes %}\n* {{ change.summary | upper }} <{{ change.number }}>\n{% endfor %}\n"
)


def lines(found):
    return [line["text"] for entry in found["entries"] for line in entry["lines"]]


def squash(repo, base, title, number=900):
    repo.switch(base)
    repo.git("merge", "-q", "--squash", "topic")
    repo.commit(f"{title} (#{number})", {})


def lines_citing(notes, number=900):
    cited = [line for line in notes.splitlines() if str(number) in line and not line.startswith("**Full")]
    return [line.replace(str(number), "N") for line in cited]


@pytest.mark.parametrize(
    ("title", "earlier", "template"),
    [
        ("fix(pump): handle List<T> for @everyone", 0, None),
        ("feat!: drop the handle", 2, None),
        ("feat(lid): add a hinge", 15, None),
        ("ci: cache wheels", 16, None),
        ("chore: bump version to 1.1.0", 1, None),
        ("feat: whistle", 1, OWN_TEMPLATE),
    ],
)
def test_the_lines_are_those_that_the_notes_print_after_the_merge(repo, previewed, title, earlier, template):
    repo.branch("topic")
    repo.commit(title, {"src/topic.py": "1"})
    repo.commit("Mend it", {"src/topic.py": "2"})
    repo.switch("main")
    for number in range(1, earlier + 1):
        repo.commit(f"fix: mend part{number} (#{number})")
    repo.write({".relnotes/templates/default.md.j2": template} if template else {})
    repo.switch("topic")
    found = previewed()
    squash(repo, "main", title)
    assert lines(found) == lines_citing(repo.notes()) != []


@pytest.mark.parametrize("message", [None, "Mend the tap on the old line"])
def test_a_backport_is_its_original_in_a_patchs_shape(repo, previewed, message):
    repo.git("branch", "release/1.0")
    fix = repo.commit("fix(tap): stop the drip (#5)", author=BOB)
    repo.branch("topic", "release/1.0")
    repo.pick(fix, message=message)
    found = previewed("--base", "release/1.0")
    assert (found["version"], found["entries"][0]["change"]["original"]) == ("v1.0.1", 5)
    squash(repo, "release/1.0", found["title"])
    assert lines(found) == lines_citing(repo.notes("v1.0.1")) != []


def test_main_merged_into_the_branch_is_not_the_branchs(repo, previewed):
    repo.branch("topic")
    repo.commit("Tea leaves", {"docs/tea.md": ""})
    repo.switch("main")
    repo.commit("build: pin it (#2)", {"requirements.txt": "leaf==1.0\n"})
    repo.switch("topic")
    repo.merge("main")
    found = previewed()
    assert (found["title"], found["entries"][0]["section"], found["pins"]) == (
        "Tea leaves",
        "Documentation",
        [],
    )


def test_a_revert_is_left_out_until_its_target_has_shipped(repo, preview):
    feature = repo.commit("feat: glow (#2)")
    repo.branch("topic")
    repo.revert(feature)
    assert "left out (reverted)\n  Because:     reverts #2" in preview().stdout
    repo.tag("v1.1.0", ref="main")
    assert "Section:     Reverts" in preview().stdout


def test_a_title_and_labels_need_no_branch(preview):
    assert (
        "Under Bug Fixes:\n- The lid by you in #N\n" in preview("--title", "The lid", "--label", "bug").stdout
    )
    assert "in #12\n" in preview("--title", "fix: the lid (#12)").stdout
    skipped = preview("--title", "The lid", "--label", "skip-changelog", "--check").stdout
    assert "left out (noise)" in skipped
    assert "Remove that label." in skipped


@pytest.mark.parametrize(
    ("title", "suggested"),
    [
        ("The lid", "feat: The lid"),
        ("lid: the hinge", "feat(lid): the hinge"),
    ],
)
def test_check_fails_for_other_and_suggests_a_title_that_passes(preview, title, suggested):
    preview("--title", title)
    assert f'"{suggested}"' in preview("--title", title, "--check", status=1).stderr
    preview("--title", suggested, "--check")


def test_a_suggestion_follows_the_projects_habit(repo, previewed):
    repo.commit("[POT-1][fix] Stop the drip (#2)")
    assert "[POT-7][fix] The lid" in previewed("--title", "[POT-7] The lid")["entries"][0]["suggested_titles"]


def test_it_shows_pins_and_the_known_issue_that_a_commit_closes(repo, preview):
    ledger = "issues: [{id: drip, title: It drips, since: v1.0.0, links: ['#7']}]"
    repo.commit("Pin", {"requirements.txt": "leaf==2.0\n", ".relnotes/known-issues.yaml": ledger})
    repo.branch("topic")
    repo.commit("fix: go back a leaf\n\nFixes #7", {"requirements.txt": "leaf==1.9\n"})
    text = preview().stdout
    assert "leaf `2.0` → `1.9`, a downgrade" in text
    assert "fixes `drip`: It drips" in text


@pytest.mark.parametrize(
    ("closed", "ids"),
    [
        ("https://github.com/acme/kettle/issues/7", ["drip"]),
        ("acme/kettle#7", ["drip"]),
        ("GH-7", ["drip"]),
        ("https://github.com/acme/stove/issues/7", []),
        ("7 leaks", []),
    ],
)
def test_an_issue_is_closed_in_any_of_githubs_spellings(repo, previewed, closed, ids):
    repo.git("remote", "add", "origin", "https://github.com/acme/kettle.git")
    repo.write(
        {".relnotes/known-issues.yaml": "issues: [{id: drip, title: Drip, since: v1.0.0, links: ['#7']}]"}
    )
    repo.branch("topic")
    repo.commit(f"fix: the tap\n\nFixes {closed}")
    assert [issue["id"] for issue in previewed("--offline")["known_issues"]] == ids


def test_the_library_takes_one_label_as_a_string(repo):
    (entry,) = relnotes.preview(repo=repo.path, offline=True, title="The lid", labels="bug").entries
    assert entry.change.labels == ("bug",)


def test_it_shows_the_perf_entry_that_a_branch_lacks_and_then_has(repo, preview):
    first = "- config-keys: [small]\n  description: [Start]\n  pr-link: https://github.example/a/b/pull/1\n"
    config = "perf: {catalogs: configs.yaml}\n"
    files = {
        "perf-changelog.yaml": first,
        "configs.yaml": "small: {size: 1}\n",
        ".relnotes/config.yaml": config,
    }
    repo.commit("Measure", files)
    repo.branch("topic")
    repo.commit("perf: boil less", {"configs.yaml": "small: {size: 2}\n"})
    assert "none covers `small`" in preview().stdout
    repo.commit("Say so", {"perf-changelog.yaml": f"{first}\n{first.replace('Start', 'Less water')}"})
    assert preview().stdout.endswith("Perf entry:  `small`: Less water\n")


def test_a_branch_of_a_release_line_is_told_its_base(repo, preview):
    repo.branch("release/1.0")
    repo.commit("fix: old (#2)")
    repo.branch("topic")
    repo.commit("fix: new")
    assert "--base release/1.0 [other-base]" in preview().stderr


def test_a_merged_pull_request_is_read_from_its_release(train, previewed, monkeypatch):
    monkeypatch.setenv("GITHUB_API_URL", "http://127.0.0.1")
    monkeypatch.setenv("GITHUB_TOKEN", "of-no-use-offline")
    found = previewed("--pr", 41, "--offline", of=train)
    assert found["version"] == "v1.3.1"
    assert lines(found) == [line for line in train.notes("v1.3.1").splitlines() if "#41" in line] != []
    assert previewed("--pr", 51, "--offline", of=train)["version"] == "Unreleased"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "no commits that main lacks"),
        (("--title", " "), "empty"),
        (("--base", "nowhere"), "not a tag, a branch or a commit"),
        (("--pr", 0), "not a pull request's number"),
        (("--pr", 9, "--offline"), "--offline"),
        (("--title", "fix: x", "--comment"), "--pr"),
    ],
)
def test_bad_usage_names_its_cause(preview, arguments, message):
    assert message in preview(*arguments, status=2).stderr
