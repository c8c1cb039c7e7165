import threading

import pytest

from relnotes.errors import GitError
from relnotes.git.commits import CommitLog
from relnotes.git.process import Output
from relnotes.git.raw_diffs import RAW_DIFF
from relnotes.git.repository import Repository
from relnotes.git.whole_history import WholeHistory

# More than a pipe holds, so that lines are cut between reads.
LINES = [f"line {number}".encode() for number in range(50_000)]


@pytest.fixture
def git(repo):
    repo.commit("Start", {"long.txt": b"\n".join(LINES) + b"\n"})
    return Repository(repo.path).git


def test_lines_come_whole(git):
    with git.running(("cat-file", "blob", "HEAD:long.txt")) as output:
        assert [line for lines in output.lines() for line in lines] == LINES


def test_one_command_feeds_the_next(git, repo):
    kinds = ("cat-file", "--batch-check=%(objecttype) %(objectname)")
    with git.running(("rev-list", "--stdin"), kinds, stdin=b"HEAD\n") as output:
        assert list(output.lines()) == [[f"commit {repo.sha()}".encode()]]


def test_a_failure_is_raised_to_the_reader(git):
    with git.running(("rev-list", "nowhere")) as output, pytest.raises(GitError, match="nowhere"):
        list(output.lines())


def test_leaving_early_leaves_no_thread(git):
    before = threading.active_count()
    with pytest.raises(KeyError), git.running(("cat-file", "blob", "HEAD:long.txt")):
        raise KeyError
    assert threading.active_count() == before


def test_diffs_are_the_same_wherever_reading_ahead_stopped(repo, monkeypatch):
    # Names that look like the parts of git's own output.
    repo.write({"a" * 40: "1\n", ":100644": "2\n"})
    repo.git("add", ".")
    repo.commit("Start", {})
    repo.commit("Nothing", {})
    repo.branch("topic")
    repo.commit("Side", {"side\nline.py": "3\n", "beef": "4\n"})
    repo.switch("main")
    head = repo.merge("topic")
    repository = Repository(repo.path)
    commits = CommitLog(repository).between(head).values()
    expected = CommitLog(repository).deltas(commits)
    assert expected[head].paths == ("beef", "side\nline.py")

    whole = repository.git.run(*RAW_DIFF, stdin=repository.git.run("rev-list", "--no-merges", head))
    for end in (*range(0, len(whole), 17), len(whole)):
        monkeypatch.setattr(Output, "so_far", lambda _, end=end: whole[:end])
        with WholeHistory.reading(repository, [head]) as history:
            pass
        assert history.deltas(commits) == expected, end
