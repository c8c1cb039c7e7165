"""Upgrade notes, and what the editor is asked to check."""

import pytest

from relnotes.features.review import signs
from relnotes.formats.description import Description
from tests.support.repo import change

QUESTION = "### Does this PR introduce _any_ user-facing change?"


def described(title, answer):
    return (
        f"{title}\n\n### What this PR does\n\nLanes were slow.\n\n{QUESTION}\n{answer}\n\n### Tests\n\nBy CI."
    )


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (f"{QUESTION}\nYes. Set `lanes`.\n### Tests\nCI", "Set `lanes`."),
        (f"{QUESTION} yes, lanes move", "lanes move"),
        ("Does this PR introduce any user-facing change?\n\n**Yes**\n\nSigned-off-by: Ada", ""),
        ("**User-facing changes:** Lanes move.", "Lanes move."),
        (f"{QUESTION}\n- [x] Yes\n- [ ] No", ""),
        (f"{QUESTION}\nNo longer reads `lanes`.", "No longer reads `lanes`."),
        (f"{QUESTION}\nYes\n## Migration\nRename it.", "Rename it."),
        (f"{QUESTION}\nYes: lanes.\n- kestrel version: v1.2", "lanes."),
        (f"{QUESTION}\n- [ ] Yes\n- [x] No", None),
        (f"{QUESTION}\nNo, it is internal.", None),
        (f"{QUESTION}\nN/A", None),
        (f"{QUESTION}\n| Before | After |\n|--|--|\n| <img src=a> | <img src=b> |", None),
        (f"{QUESTION}\nLanes move.\n\n![lanes](https://example.org/a.png)", "Lanes move."),
        (f"{QUESTION}\n<!-- Yes or no? -->\n### Tests\nYes", None),
        (f"```\n{QUESTION}\nYes\n```", None),
    ],
)
def test_the_answer_to_a_templates_question(body, text):
    answer = Description(body).answer()
    assert (answer and answer.text) == text


@pytest.mark.parametrize(
    ("answer", "asks"),
    [
        ("Users must set `lanes`.", True),
        ("Users can now use `--lanes` instead of the variable.", True),
        ("`lanes` is removed.", True),
        ("The default mode is changed to `eager`.", True),
        ("Users do not need to change anything.", False),
        ("Users should see fewer stalls.", False),
        ("Tool-call replies now stream instead of waiting.", False),
        ("Cache hits use one size instead of missing.", False),
        ("It drops a call that the runner no longer supports.", False),
    ],
)
def test_only_what_a_user_must_act_on_is_an_upgrade_note(answer, asks):
    assert signs.asks_for_action(answer) is asks


@pytest.fixture
def doubts(repo):
    repo.commit("Start", tag="v1.0.0")
    repo.commit("Zephyr lanes for all trucks (#1)")
    repo.commit(described("feat: show lanes (#2)", "Yes, a new panel."))
    repo.commit("fix: check names (#3)\n\nAn attacker could read any file.")
    repo.commit("refactor: remove the `--lanes` option (#4)")
    repo.commit(
        described("refactor: move the settings (#5)", "Yes, users must set `lanes`. <img src=x> @ada")
    )
    repo.commit(described("fix: close pipes (#6)", "No. This is not a breaking change."), tag="v1.1.0")
    return repo


def test_an_answer_that_asks_for_action_is_printed_as_text(doubts):
    release, notes = doubts.draft("v1.1.0"), doubts.notes("v1.1.0")
    assert [c.id for c in release.changes if c.upgrade] == ["5"]
    assert change(release, 5).details == "Lanes were slow."
    assert "## Upgrade Notes\n\n- Move the settings by @alice" in notes
    assert "\n  - Users must set `lanes`." in notes
    assert not any(text in notes for text in (" <img", " @ada", "a new panel", "attacker"))


def test_the_most_urgent_comes_first_and_draft_counts_them(doubts, run):
    assert [(item.code, item.id) for item in doubts.draft("v1.1.0").review] == [
        ("maybe-breaking", "4"),
        ("maybe-security", "3"),
        ("affects-users", "5"),
        ("affects-users", "2"),
        ("guessed-section", "1"),
    ]
    assert "5 items to review" in run("draft", "v1.1.0", "-C", doubts.path, "--offline").stderr


def test_of_those_that_affect_users_what_they_must_act_on_comes_first(repo):
    repo.commit("Start", tag="v1.0.0")
    repo.commit(described("fix: close pipes (#1)", "Yes, pipes now close."))
    repo.commit(described("feat: show lanes (#2)", "Yes, a new panel."))
    repo.commit(described("fix: read the settings (#3)", "Yes, users must set `lanes`."))
    repo.commit(described("docs: explain gates (#4)", "Yes, `GATES` is removed."), tag="v1.1.0")
    release = repo.draft("v1.1.0")
    assert [c.id for c in release.changes if c.upgrade] == ["3"]
    assert [item.id for item in release.review] == ["4", "3", "2", "1"]


@pytest.mark.parametrize(("answer", "asked"), [("None", False), ("", False), ("Lanes are wider.", True)])
def test_a_templates_heading_is_no_sign_of_breaking_by_itself(repo, answer, asked):
    repo.commit("Start", tag="v1.0.0")
    body = f"## Backwards-incompatible changes\n\n{answer}\n\n## Tests\n\nBy CI."
    repo.commit(f"fix: widen lanes (#1)\n\n{body}", tag="v1.1.0")
    assert ("maybe-breaking" in [item.code for item in repo.draft("v1.1.0").review]) is asked


def test_a_ruling_or_a_dismissal_closes_an_item(doubts):
    rulings = "changes: {4: {breaking: false}, 3: {dismiss: true}, 5: {upgrade: none}, 1: {category: fix}}"
    doubts.write({".relnotes/releases/v1.1.0.yaml": rulings})
    assert [item.id for item in doubts.draft("v1.1.0").review] == ["2"]
    assert "Upgrade Notes" not in doubts.notes("v1.1.0")


def test_a_change_that_is_applied_again_is_described_by_its_first_message(repo):
    repo.commit("init", tag="v1.0.0")
    first = repo.commit("feat: add lanes (#1)\n\nLanes were slow.")
    repo.revert(
        repo.revert(first, 'Revert "feat: add lanes (#1)" (#2)'), 'Reapply "feat: add lanes (#1)" (#3)'
    )
    assert [each.details for each in repo.draft(api=False).changes if each.status == "listed"] == [
        "Lanes were slow."
    ]
