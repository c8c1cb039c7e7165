"""One change for each pull request, and who gets the credit."""

import subprocess

import pytest

from tests.support.repo import ALICE, BOB, BOT, CAROL, change, fates


def merged(repo, message, *inner, into="main", author=BOB):
    name = f"topic-{repo.clock}"
    repo.branch(name)
    shas = [repo.commit(subject, author=author) for subject in inner]
    repo.switch(into)
    return [repo.merge(name, message), *shas]


def test_a_merged_pull_request_is_one_change_credited_to_its_author(repo):
    repo.commit("start", tag="v1.0.0")
    shas = merged(repo, "Merge pull request #1 from bob/topic\n\nfeat: X", "feat: X", "wip")
    (only,) = repo.draft().changes
    assert (only.number, only.title, list(only.commits)) == (1, "feat: X", shas)
    assert [(author.name, author.login) for author in only.authors] == [("Bob Baker", None)]


def test_other_ways_to_write_a_merge(repo):
    repo.commit("start", tag="v1.0.0")
    merged(repo, "feat: A (#1)", "one", "two")
    merged(repo, "Merge pull request #2 from bob/topic", "feat: B")
    merged(repo, "Merge branch 'topic'\n\nfeat: C", "feat: C")
    merged(repo, "Auto merge of #4 - bob:topic, r=carol\n\nfeat: D", "one")
    assert [(c.number, c.title) for c in repo.draft().changes] == [
        (1, "feat: A"),
        (2, "feat: B"),
        (None, "feat: C"),
        (4, "feat: D"),
    ]


def test_each_pull_request_in_a_merged_staging_branch_is_a_change(repo):
    repo.commit("start", tag="v1.0.0")
    repo.branch("staging")
    repo.commit("feat: a (#1)")
    merged(repo, "Merge pull request #2 from bob/topic\n\nfix: b", "one", into="staging")
    repo.switch("main")
    repo.merge("staging", "Merge pull request #3 from acme/staging\n\nPromote staging")
    assert fates(repo.draft()) == {"1": "listed", "2": "listed", "3": "noise"}


def test_updating_a_branch_from_main_takes_nothing_from_main(repo):
    repo.commit("start", tag="v1.0.0")
    repo.branch("topic")
    repo.commit("work", author=BOB)
    repo.switch("main")
    repo.commit("a direct commit")
    repo.switch("topic")
    repo.merge("main")
    repo.switch("main")
    repo.merge("topic", "Merge pull request #1 from bob/topic\n\nfeat: X")
    assert [(c.title, len(c.commits)) for c in repo.draft().changes] == [
        ("a direct commit", 1),
        ("feat: X", 3),
    ]


def test_a_pull_request_in_a_contributors_fork_is_not_ours(repo):
    repo.commit("start", tag="v1.0.0")
    repo.branch("fork")
    merged(repo, "Merge pull request #2 from carol/help\n\nHelp out", "one", into="fork")
    repo.switch("main")
    repo.merge("fork", "Merge pull request #900 from bob/fork\n\nfeat: X")
    assert fates(repo.draft()) == {"900": "listed"}


def test_without_github_rebased_commits_are_changes_with_no_number(repo):
    repo.commit("start", tag="v1.0.0")
    shas = [repo.commit(f"step {n}") for n in range(3)]
    assert [(c.id, c.number) for c in repo.draft().changes] == [(sha[:7], None) for sha in shas]


def test_odd_messages_are_kept(repo):
    repo.commit("start", tag="v1.0.0")
    header = f"tree {repo.git('write-tree')}\nparent {repo.sha()}\nauthor {BOB} 1 +0000\ncommitter {BOB} 1 +0000\n\n"
    latin = repo.git(
        "hash-object", "-t", "commit", "-w", "--stdin", stdin=header.encode() + b"fix: caf\xe9 (#1)\n"
    )
    repo.git("reset", "-q", latin)
    repo.commit("")
    repo.commit("fix: a\x1eb\u2028c \x1b[31m(#2)")
    repo.commit("fix: " + "long " * 5000 + "(#3)")
    repo.commit("fix: big (#99999999999)")
    changes = repo.draft().changes
    assert [c.number for c in changes] == [1, None, 2, 3, None]
    assert [c.title for c in changes[:3]] == ["fix: café", "(no commit message)", "fix: a b c"]
    assert len(changes[3].title) <= 500


def test_deeply_nested_merges(repo):
    repo.commit("start", tag="v1.0.0")
    commit = "commit refs/heads/main\nmark :{0}\ncommitter {1} {2} +0000\ndata 5\nMerge\nfrom {3}\n{4}\n"
    stream = "".join(
        commit.format(
            n, BOB, repo.clock + n, repo.sha() if n == 1 else ":1", f"merge :{n - 1}\n" if n > 2 else ""
        )
        for n in range(1, 1500)
    )
    subprocess.run(["git", "fast-import", "--quiet"], input=stream.encode(), cwd=repo.path, check=True)
    assert sum(len(c.commits) for c in repo.draft().changes) == 1499


def test_co_authors_and_newcomers_are_credited_once(repo):
    repo.commit("start", tag="v1.0.0")
    repo.commit(
        f"feat: a (#349)\n\nCo-authored-by: {CAROL}\nco-authored-by: {CAROL}\nCo-authored-by: {BOB}",
        author=BOB,
    )
    repo.commit("feat: b (#350)", author=BOB)
    repo.commit("chore(deps): bump (#351)", author=BOT)
    release = repo.draft()
    assert [author.name for author in change(release, 349).authors] == ["Bob Baker", "Carol Chen"]
    assert [(new.author.name, new.number) for new in release.new_contributors] == [
        ("Bob Baker", 349),
        ("Carol Chen", 349),
    ]
    notes = repo.notes()
    assert "- Bob Baker made their first contribution in #349" in notes
    assert "- @carol made their first contribution in #349" in notes
    assert "@backporter" not in notes


def test_the_mailmap_makes_one_person_of_authors_and_co_authors(repo):
    old, older = "bobby <bobby@old.example>", "cc <cc@old.example>"
    mailmap = f"{BOB} <bobby@old.example>\n{CAROL} <cc@old.example>\n"
    repo.commit(f"start\n\nCo-authored-by: {older}", {".mailmap": mailmap}, author=old, tag="v1.0.0")
    repo.commit(f"feat: a (#1)\n\nCo-authored-by: {old}", author=BOB)
    repo.commit("feat: b (#2)", author=CAROL)
    release = repo.draft()
    assert [author.name for author in change(release, 1).authors] == ["Bob Baker"]
    assert release.new_contributors == ()


def test_a_login_is_shared_between_a_persons_commits(repo):
    repo.commit("feat: a (#1)", author="Alice Archer <alice@work.example>")
    repo.commit("feat: b (#2)", author=ALICE)
    assert change(repo.draft(), 1).authors[0].login == "alice"


def test_whoever_a_patch_credited_is_not_new_in_the_next_minor(repo):
    repo.commit("start", tag="v1.0.0")
    fix = repo.commit("fix: a (#1)", author=CAROL)
    repo.commit("feat: b (#2)", author=CAROL)
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(fix, message="Backport PR #1: fix: a (#3)", author=BOT, tag="v1.0.1")
    repo.switch("main")
    assert [new.author.login for new in repo.draft("v1.0.1").new_contributors] == ["carol"]
    assert repo.draft().new_contributors == ()


@pytest.mark.parametrize(
    "message", ["Merge pull request #9 from acme/develop\n\nRelease 1.1.0", "Release 1.1.0", "Promote it all"]
)
def test_a_merge_of_develop_does_not_swallow_its_direct_commits(repo, message):
    repo.commit("start", tag="v1.0.0")
    repo.branch("develop")
    titles = ["feat: a", "fix: b", "feat!: c"]
    for subject in (titles[0], f"{titles[1]} (#2)", titles[2]):
        repo.commit(subject)
    repo.switch("main")
    repo.merge("develop", message)
    assert [c.title for c in repo.draft().changes if c.status == "listed"] == titles
