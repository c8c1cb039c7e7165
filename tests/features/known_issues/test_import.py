import pytest

from relnotes.features.known_issues import importing
from relnotes.features.known_issues.edits import import_known_issues
from relnotes.features.known_issues.importing import new_issues
from relnotes.features.known_issues.published import read_published
from relnotes.model.versions import parse_tag

BULLETS = [
    "Uploads hang on ARM: The client waits for ever. Only v2.1 of the driver does so, e.g. on Finch boards: "
    "older ones are fine. Targeted fix: a driver release in May. Nothing here changes it.",
    "Quota is counted twice: Each retry is billed. Mitigations, in order of preference: turn retries off, "
    "which is safe; or double the quota. See the billing guide.",
    "Docs at kestrel.example: Search is down. Workaround: use the index. Targeted fix: v1.1.0.",
]
PASTED = (
    "Kestrel v1.0.0\n\nBug Fixes\n\n• Router: Closed a leak.\n\nKnown Issues\n\n"
    + "".join(f"• {bullet}\n\n" for bullet in BULLETS)
    + "• Carried forward from v0.9.0: The earlier ones still apply.\n\nThanks\n\n• Alice\n"
)


def entries(text):
    published = read_published(text, "1.0.0", "notes.md")
    found = new_issues(published.items, parse_tag("v1.0.0"), [])
    return [
        {key: value for key, value in vars(issue).items() if value and key not in ("id", "since")}
        for issue in found
    ]


@pytest.fixture
def bring_in(run, repo):
    repo.commit("feat: start", tag="v1.0.0")
    repo.commit("feat: more", tag="v1.1.0")

    def bring(content, since="1.0.0"):
        repo.write({"notes.md": content})
        return run("issues", "import", "notes.md", "--since", since, "-C", repo.path, "--offline")

    return bring


@pytest.mark.parametrize(
    "content",
    [
        PASTED,
        PASTED.replace("\n\n", "\n"),
        PASTED.replace("\n", "\r\n").encode("utf-16"),
        PASTED.replace("• ", "•\t"),
        PASTED.replace(" ", "\xa0"),
    ],
    ids=["spaced", "tight", "utf-16", "tabs", "no-break spaces"],
)
def test_pasted_notes_render_again_word_for_word(repo, bring_in, content):
    assert bring_in(content).exit_code == 0
    release = repo.draft("v1.0.0")
    assert [f"{issue.title}: {issue.text}" for issue in release.known_issues] == BULLETS
    assert [issue.target for issue in release.known_issues] == ["a driver release in May", None, "v1.1.0"]


def test_importing_again_adds_nothing_even_after_rewording(repo, bring_in):
    bring_in(PASTED)
    path = repo.path / ".relnotes/known-issues.yaml"
    edited = path.read_text().replace("Uploads hang", "Slow uploads").replace("Each retry is billed", "Oops")
    path.write_text(edited := edited.replace("id: docs-at-kestrel-example", "id: search"))
    assert "no issue to add" in bring_in(PASTED).stderr
    assert path.read_text() == edited


def test_our_own_notes_import_as_they_were(repo, bring_in):
    bring_in(PASTED)
    first, later = repo.notes("v1.0.0"), repo.notes("v1.1.0")
    repo.write({".relnotes/known-issues.yaml": None})
    bring_in(first)
    bring_in(later, "1.1.0")
    assert (repo.notes("v1.0.0"), repo.notes("v1.1.0")) == (first, later)


def test_one_lead_in_may_head_several_issues(repo, bring_in):
    first = "## Known issues\n- **Router:** Drops sockets.\n- **Router:** Logs too much.\n"
    bring_in(first)
    bring_in(first)
    bring_in("## Known issues\n- **Router:** Drops sockets.\n- **Router:** Starts slowly.\n", "1.1.0")
    found = [(issue.id, issue.status) for issue in repo.draft("v1.1.0").known_issues]
    assert found == [("router", "carried"), ("router-2", "carried"), ("router-3", "new")]


@pytest.mark.parametrize(
    "text",
    [
        "## Known Issues\n\n- **Stall:** It hangs.\n  Workaround: restart.\n\n## Thanks\n\n- Bob\n",
        "### ⚠️ Known issues:\n* **Stall**: It hangs. **Workaround:** restart.\n\n**Full Changelog**: a...b\n",
        "Known Issues\n------------\n\n1. **Stall.** It hangs.\n   - *Workaround*: restart.\n",
        "- API\n  - Added\n- Known Issues\n  - **Stall** - It hangs. Workaround: restart.\n- Fix\n  - Closed\n",
        "• API\n\n  • Added\n\n• **Known Issue**\n\n  • Stall: It hangs. Workaround: restart.\n\n• Fix\n",
        "• Known Issues\n◦ Stall: It hangs. Workaround: restart.\n• Fix\n◦ Closed\n",
        "**Known Issues**\n\nWe know of these:\n\n- Stall: It hangs. Workaround: restart.\n\n**Thanks**\n\n- Bob\n",
        "## Known Issues\n\n### Stall\n\nIt hangs.\n\n#### Workaround\n\nrestart.\n\n## Thanks\n",
        "## Known Issues\n\n### Stall\n\n- **Symptom:** It hangs.\n- **Workaround:** restart.\n",
        "## Known Issues\n\n**Stall:** It hangs.\n\n> **Workaround:** restart.\n\n<!-- end -->\n",
        "<details><summary>Known issues</summary>\n\n- Stall: It hangs. Workaround: restart.\n\n</details>\n\n- Bob\n",
        "````\n```\n````\n\nKnown Issues\n• Stall: It hangs. Workaround: restart.\n",
        "- Known issue: Stall: It hangs. Workaround: restart.\n- Fixed a leak\n",
        "## 1.0.0rc1\n### Known Issues\n- Old: gone.\n"
        "## 1.0.0\n### Known Issues\n- Stall: It hangs. Workaround: restart.",
        "```\n## Known Issues\n- Example: no.\n```\n## Known Issues\n- Stall: It hangs. Workaround: restart.\n",
    ],
)
def test_each_layout_gives_the_same_entry(text):
    assert entries(text) == [{"title": "Stall", "symptom": "It hangs.", "workaround": "restart."}]


@pytest.mark.parametrize(
    "line",
    [
        "None.",
        "No new issues in this release.",
        "- There are no new known issues.",
        "- **Carried forward from v0.9.0:** see there.\n  - Stall",
        "Carried over from v0.9.0:\n\n- **Stall:** It hangs.",
        "### Carried forward\n\n- Stall",
        "The known issues listed in v0.9.0 still apply.",
        "- **Fixed in this release:**\n  - Stall (#5)",
    ],
)
def test_a_line_that_reports_nothing_new_is_no_issue(line):
    assert entries(f"## Known Issues\n\n{line}\n") == []


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("- None of the logs rotate.", {"title": "None of the logs rotate"}),
        ("- No logs on ARM. They are lost.", {"title": "No logs on ARM", "symptom": "They are lost."}),
        ("- `a: b` fails in \\_\\_init\\_\\_ &amp; after", {"title": "`a: b` fails in __init__ & after"}),
        ("- **Finch** boards hang.", {"title": "Finch boards hang"}),
        (
            "- T: It logs `x. Workaround: y` and \\*.",
            {"title": "T", "symptom": "It logs `x. Workaround: y` and \\*."},
        ),
        (
            "- T: See [it][1].\n\n[1]: https://a.example/",
            {"title": "T", "symptom": "See [it](https://a.example/)."},
        ),
        (
            "- **[T](https://a.example/):** Bad.",
            {"title": "T", "symptom": "Bad.", "links": ("https://a.example/",)},
        ),
        (
            "- T: Bad. Mitigations:\n  1. this\n  2. that",
            {"title": "T", "symptom": "Bad.", "mitigations": ("this", "that")},
        ),
        (
            "- T: Workaround: run\n  ```sh\n  a  b\n  ```",
            {"title": "T", "workaround": "run\n\n```sh\na  b\n```"},
        ),
        ("### Router\n- T: Bad.", {"title": "T", "symptom": "Bad.", "affected": "Router"}),
        ("### Router\n#### Two tests fail", {"title": "Two tests fail", "affected": "Router"}),
        ("•\nT: Bad.", {"title": "T", "symptom": "Bad."}),
        ("- T\x1b: Bad\x07.", {"title": "T", "symptom": "Bad ."}),
        ("### T\n**Impact:** Bad.", {"title": "T", "symptom": "**Impact:** Bad."}),
        ("- **缓存失效:** 很慢。", {"title": "缓存失效", "symptom": "很慢。"}),
    ],
)
def test_an_issue_keeps_its_words_and_markup(markdown, expected):
    assert entries(f"## Known Issues\n\n{markdown}\n") == [expected]


def test_a_long_first_sentence_is_kept_whole_under_a_short_title():
    sentence = "The worker hangs " + "and hangs " * 80 + "for ever."
    (entry,) = entries(f"## Known Issues\n- {sentence}\n")
    assert entry["symptom"] == sentence and len(entry["title"]) <= 100


def test_text_that_is_passed_over_is_reported(bring_in):
    result = bring_in("## Known Issues\n\nRead these with care.\n\n- Stall: It hangs.\n")
    assert "Read these with care. [not-imported]" in result.stderr


def test_notes_with_no_such_section_are_refused(repo, bring_in):
    result = bring_in("## Fixes\n- One of the known issues is gone\n")
    assert result.exit_code == 2 and "notes.md: found no Known Issues section" in result.stderr
    assert not (repo.path / ".relnotes").exists()


def test_notes_that_gained_an_issue_under_the_same_lead_in_add_only_that(repo):
    repo.commit("Start", tag="v1.0.0")
    old, gained = "- **Router:** Drops idle sockets.\n", "- **Router:** Ignores the retry limit.\n"

    def imported(bullets):
        repo.write({"notes.md": f"## Known Issues\n\n{bullets}"})
        return import_known_issues("notes.md", since="v1.0.0", repo=repo.path, offline=True).ids

    assert [imported(old), imported(gained + old), imported(gained + old)] == [("router",), ("router-2",), ()]
    ledger = (repo.path / ".relnotes/known-issues.yaml").read_text()
    assert (ledger.count("Drops idle sockets."), ledger.count("Ignores the retry limit.")) == (1, 1)


@pytest.mark.parametrize("tag", ["**[POSIX]**", "**[POSIX]:**", "__[POSIX]__ -"])
def test_a_bold_tag_is_not_the_whole_title(tag):
    (issue,) = entries(f"## Known Issues\n\n- {tag} Path mode frees twice (#17). It crashes.\n")
    assert issue == {"title": "[POSIX] Path mode frees twice (#17)", "symptom": "It crashes."}


@pytest.mark.parametrize(
    "opening",
    [
        "This page lists the open problems of Kestrel, and their workarounds.",
        "Here are the known issues in this release.",
        "## Overview\n\nThis document tracks issues that we know of.",
    ],
)
@pytest.mark.parametrize("issue", ["## Uploads hang\n\nOn ARM.", "**Uploads hang:** On ARM."])
def test_a_pages_opening_sentence_is_no_issue(opening, issue):
    found = entries(f"# Known Issues\n\n{opening}\n\n{issue}\n")
    assert [each["title"] for each in found] == ["Uploads hang"]


@pytest.mark.parametrize(
    ("issue", "fix"),
    [
        ("- Uploads hang: On ARM. Fixed in 1.1.0.", "fixed_in: [v1.1.0]"),
        ("- Uploads hang when idle (fixed in v1.1.0)", "fixed_in: [v1.1.0]"),
        ("### Uploads hang\n\nOn ARM.\n\n**Fixed in:** `v1.1.0`", "fixed_in: [v1.1.0]"),
        ("### Fixed in v1.1.0\n\n- Uploads hang: On ARM.", "fixed_in: [v1.1.0]"),
        ("- Uploads hang: This was resolved by #12.", "fixed_by: [12]"),
        ("- Uploads hang: It will be **fixed in** v1.1.0.", None),
        ("- Uploads hang: Retry until it is fixed in v1.1.0.", None),
        ("- Uploads hang: Fixed in v1.1.0, but not on ARM.", None),
        ("- Uploads hang: The driver is at fault. Fixed in 570.86.", None),
    ],
)
def test_an_issue_that_is_marked_as_fixed_is_imported_as_fixed(repo, bring_in, issue, fix):
    assert bring_in(f"## Known Issues\n\n{issue}\n").exit_code == 0
    ledger = (repo.path / ".relnotes/known-issues.yaml").read_text()
    assert [line.strip() for line in ledger.splitlines() if "fixed_" in line] == ([fix] if fix else [])


def test_importing_again_compares_only_issues_that_have_something_in_common(bring_in, monkeypatch):
    notes = "## Known Issues\n\n" + "".join(f"- Fault {n}: It shows {n} times.\n" for n in range(30))
    bring_in(notes)
    compared, likeness = [], importing._likeness
    monkeypatch.setattr(importing, "_likeness", lambda *pair: compared.append(pair) or likeness(*pair))
    assert bring_in(notes).exit_code == 0
    assert len(compared) == 30
