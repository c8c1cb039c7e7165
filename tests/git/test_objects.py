import threading

import pytest

from relnotes.errors import GitError
from relnotes.git.repository import Repository


def test_of_a_blob_over_the_limit_only_a_byte_more_is_kept(repo):
    repo.commit("Start", {"huge": "x" * 3_000_000, "exact": "y" * 10, "empty": ""})
    names = ["HEAD:huge", "HEAD:absent", "HEAD:exact", "HEAD:empty", "HEAD:huge"]
    found = Repository(repo.path).objects.named(names, limit=10)
    assert [each and each.data for each in found] == [b"x" * 11, None, b"y" * 10, b"", b"x" * 11]


def test_more_names_than_a_pipe_holds(repo):
    repo.commit("Start", {"file": "text"})
    found = Repository(repo.path).objects.named([f"{repo.sha()}:file"] * 5000)
    assert [each.data for each in found] == [b"text"] * 5000


def test_a_failure_midway_is_raised_and_leaves_no_thread(repo):
    repo.commit("Start", {"file": "text"})
    objects, before = Repository(repo.path).objects, threading.active_count()
    with pytest.raises(GitError, match="upstream"):
        objects.named(["HEAD:file", "HEAD@{upstream}", "HEAD:file"])
    assert threading.active_count() == before
