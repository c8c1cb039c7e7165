import random

import mistune
import pytest

from relnotes.classify.paths import PathIndex
from relnotes.formats.globs import path_matcher
from tests.support.classifying import classify
from tests.support.repo import change


@pytest.mark.parametrize(
    ("title", "category", "scope", "summary"),
    [
        ("fix(router): close idle sockets", "fix", "router", "Close idle sockets"),
        ("Fix:stale cursor.", "fix", None, "Stale cursor"),
        ("router(feat): weighted lanes", "feature", "router", "Weighted lanes"),
        ("[None][feat] weighted lanes", "feature", None, "Weighted lanes"),
        ("[ None ] [ perf ]  fewer copies", "perf", None, "Fewer copies"),
        ("[KES-12][fix] Gateway: stale cursor", "fix", "Gateway", "Stale cursor"),
        ("[None][feat weighted lanes", "feature", None, "Weighted lanes"),
        ("None][feat] weighted lanes", "feature", None, "Weighted lanes"),
        ("[BugFix][Core] stale cursor", "fix", "Core", "Stale cursor"),
        ("[Core][Bug Fix]: stale cursor", "fix", "Core", "Stale cursor"),
        ("[Acme][LaneX] Add a recipe", "feature", "Acme, LaneX", "Add a recipe"),
        ("[2/N][Misc] Add a recipe [skip ci]", "feature", None, "Add a recipe"),
        ("[CI/Build] faster images", "infra", None, "Faster images"),
        ("【Bugfix】stale cursor", "fix", None, "Stale cursor"),
        ("［None］［doc］ lanes", "docs", None, "Lanes"),
        ("BUG: stale cursor", "fix", None, "Stale cursor"),
        ("ENH Add lanes", "feature", None, "Add lanes"),
        ("[DOC, lanes] : the basics", "docs", "lanes", "The basics"),
        ("🐛 Stale cursor", "fix", None, "Stale cursor"),
        ("⚡️ Fewer copies 🎉", "perf", None, "Fewer copies"),
        (":sparkles: weighted lanes", "feature", None, "Weighted lanes"),
        ("chore(deps): bump left-pad from 1.0 to 1.1", "deps", None, "Bump left-pad from 1.0 to 1.1"),
        ("build(deps-dev): newer linters", "deps", None, "Newer linters"),
        ("doctor: add checks", "feature", "doctor", "Add checks"),
        ("optimizer: fix the step size", "fix", "optimizer", "Fix the step size"),
        ("fix: lane_pool leaks", "fix", None, "lane_pool leaks"),
        ("fix: gRPC leaks", "fix", None, "gRPC leaks"),
        ("fix: npm hangs", "fix", None, "npm hangs"),
        ("fix: re-enable lanes", "fix", None, "Re-enable lanes"),
        ("Fix crash: no lanes", "fix", None, "Fix crash: no lanes"),
        ("Fix std::sort misuse", "fix", None, "Fix std::sort misuse"),
        ("Add lanes | Signed-off-by: Bob Baker", "feature", None, "Add lanes"),
        ("[0, 1] weights", "other", None, r"\[0, 1\] weights"),
        ("fix: `a_b` and <b> for @home", "fix", None, r"`a_b` and \<b\> for `@home`"),
        ("Add lanes / 新增车道", "feature", None, "Add lanes"),
        ("feat: add in / out lanes / feat：新增车道", "feature", None, "Add in / out lanes"),
        ("Add in / out lanes", "feature", None, "Add in / out lanes"),
        ("Add an English / 中文 switch", "feature", None, "Add an English / 中文 switch"),
    ],
)
def test_a_title_becomes_a_category_a_scope_and_a_clean_line(title, category, scope, summary):
    found = classify(title)
    assert (found.category, found.scope, found.summary, found.title) == (category, scope, summary, title)


@pytest.mark.parametrize(
    ("tag", "category"),
    [("Fixes", "fix"), ("fxi", "fix"), ("bugifx", "fix"), ("featrue", "feature"), ("fea", "feature"),
     ("tests", "infra"), ("chroe", "infra"), ("documention", "docs"), ("docker", "other"), ("dock", "other")],
)  # fmt: skip
def test_near_misses(tag, category):
    assert classify(f"[None][{tag}] lanes").category == category


@pytest.mark.parametrize(
    ("title", "tickets"),
    [
        ("[KES-1, KES-22][fix] Fix lanes", ("KES-1", "KES-22")),
        ("[https://bugs.example/77][fix] Fix lanes", ("https://bugs.example/77",)),
        ("[#12][fix] Fix lanes", ("#12",)),
        ("KES-7: fix lanes", ("KES-7",)),
        ("KES-7 Fix lanes (fixes #3)", ("KES-7", "#3")),
        ("fix(KES-7): fix lanes", ("KES-7",)),
        ("[40012,40013] Fix lanes", ("40012", "40013")),
        ("[UTF-8] Fix lanes", ()),
    ],
)
def test_tickets_leave_the_summary(title, tickets):
    found = classify(title)
    assert (found.tickets, found.summary) == (tickets, "Fix lanes")


def test_a_setting_keeps_both_languages(repo):
    repo.commit("feat: add lanes / feat: 新增车道 (#1)", tag="v1.0.0")
    repo.write({".relnotes/config.yaml": "bilingual: both\n"})
    assert change(repo.draft("v1.0.0"), 1).summary == "Add lanes / 新增车道"


def test_a_revert_says_what_it_takes_away(repo):
    added = repo.commit("feat: add lanes (#1)")
    tuned = repo.commit("perf: tune lanes (#2)", tag="v1.0.0")
    repo.revert(added, 'Revert "feat: add lanes (#1)" (#3)')
    repo.revert(tuned, "revert: perf: tune lanes (#4)", tag="v1.1.0")
    found = [(c.category, c.scope, c.summary) for c in repo.draft("v1.1.0").changes]
    assert found == [("revert", None, 'Revert "Add lanes" (#1)'), ("revert", None, 'Revert "Tune lanes"')]


def test_any_title_gives_a_summary_that_is_only_text():
    pieces = [
        *'[]():!/|.…"`*_<>#@ ,【】：',
        "fix",
        "None",
        "KES-1",
        "🐛",
        ":bug:",
        " / ",
        "中文字",
        "Revert ",
        "a b",
        ": ",
    ]
    generator = random.Random(1)
    for _ in range(3000):
        title = "".join(generator.choices(pieces, k=generator.randint(1, 9))).strip() or "x"
        summary = classify(title).summary
        html = mistune.html(summary)
        assert summary.strip(), title
        assert not any(tag in html for tag in ("<em", "<strong", "<a ", "<h1", "<blockquote")), title


@pytest.mark.parametrize(
    "glob",
    [
        "docs/**",
        "**/docs/**",
        "*.md",
        "**/*.md",
        "**/test_*",
        "**/{a,b}/**",
        "a/*/c.md",
        "{a/**,*.{md,py}}",
        "c.md",
        "**",
        "a*a",
        ".*",
    ],
)
def test_looking_a_path_up_agrees_with_matching_it(glob):
    index = PathIndex()
    index.add([glob], 7)
    for path in (
        "a",
        "aa",
        "c.md",
        "docs",
        "docs/c.md",
        "a/docs/c.py",
        "a/b/c.md",
        "b/test_x.py",
        ".ci",
        ".ci/run",
    ):
        assert (7 in index[path]) == path_matcher((glob,))(path), path
