"""Titles that GitHub made from a branch's name."""

import pytest


@pytest.mark.parametrize(
    ("title", "category", "summary"),
    [
        ("Feature/export to csv", "feature", "Export to csv"),
        ("Bugfix/slow start", "fix", "Slow start"),
        ("Topic/fix the pool", "fix", "Fix the pool"),
        ("Fix/improve the pool", "fix", "Fix/improve the pool"),
    ],
)
def test_a_branchs_folder_is_a_prefix(repo, title, category, summary):
    repo.commit(title)
    (change,) = repo.draft().changes
    assert (change.category, change.summary) == (category, summary)
