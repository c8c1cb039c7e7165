from dataclasses import replace

import pytest

from relnotes.changes.pipeline import _classify
from relnotes.features.highlights.in_draft import draft_group, draft_highlights
from relnotes.model.history import Landing, Trace
from relnotes.project.project import Project
from relnotes.release.draft import draft_version

ALWAYS_GROUP = {".relnotes/categories.yaml": "highlights: {small_release: 0}\n"}


def landing(number, title, paths=(), body="", **more):
    return Landing((), number, title, body, (), paths=tuple(paths), **more)


@pytest.fixture
def drafting(repo):
    """Drafts highlights for titles, or for `landing`s, numbered from 1."""
    repo.commit("Start", tag="v1.1.0")
    repo.write(ALWAYS_GROUP)

    def draft(*items, preset=None, as_group=None):
        project = Project(repo.path, offline=True, preset=preset)
        landings = [landing(n, item) if isinstance(item, str) else item for n, item in enumerate(items, 1)]
        entries = [Trace(landed, landed.title, ()) for landed in landings]
        drafted = _classify(project, draft_version(project, "v1.1.0").range, entries, ())
        return (
            draft_group(project, drafted, drafted.release.changes, as_group)
            if as_group
            else draft_highlights(project, drafted)
        )

    return draft


def lines(highlights):
    return [(h.area, h.text, h.numbers) for h in highlights]


def test_a_small_release_gets_a_bullet_for_each_listed_change(repo):
    repo.commit("Start", tag="v1.0.0")
    repo.commit("fix(router): close sockets (#1)")
    repo.commit("fix(router): close pipes (#2)")
    repo.revert(repo.commit("feat: add gates (#3)"))
    direct = repo.commit("feat: add lanes")
    repo.commit("Release 1.1.0 (#4)", {"VERSION": "1.1.0\n"}, tag="v1.1.0")
    assert [(h.section, h.area, h.text, h.ids) for h in repo.draft("v1.1.0").highlights] == [
        ("Features", None, "Add lanes", (direct[:7],)),
        ("Bug Fixes", "router", "Close sockets", ("1",)),
        ("Bug Fixes", "router", "Close pipes", ("2",)),
    ]


def test_a_large_patch_is_not_grouped(repo):
    repo.commit("Start", tag="v1.0.0")
    repo.commit("fix(router): close sockets (#1)")
    repo.commit("fix(router): close pipes (#2)")
    repo.commit("style: tidy (#3)", tag="v1.0.1")
    repo.write(ALWAYS_GROUP)
    assert [h.numbers for h in repo.draft("v1.0.1").highlights] == [(1,), (2,)]


def test_groups_by_scope_by_phrase_and_within_a_section(drafting):
    assert lines(
        drafting(
            "fix(router): close idle sockets",
            "Fix sorting in the lane picker",
            "feat(router): add weights",
            "Fix a router crash on reload",
            "Fix lane picker flicker",
        )
    ) == [
        ("router", "Add weights", (3,)),
        ("router", "Fix a router crash on reload. Close idle sockets", (4, 1)),
        ("Lane picker", "Fix sorting in the lane picker, and lane picker flicker", (2, 5)),
    ]


def test_groups_by_folder_but_not_by_one_that_everything_touches(drafting):
    titles = (
        "Fix rounding",
        "Fix refunds",
        "Fix zooming",
        "Fix paging",
        "Fix caching",
        "Fix hashing",
        "Fix logins",
    )
    folders = ("billing", "billing", "a", "b", "c", "d", "e")
    found = drafting(
        *(
            landing(n, t, [f"kestrel/{f}/{n}.py"])
            for n, (t, f) in enumerate(zip(titles, folders, strict=True), 1)
        )
    )
    assert [(h.area, h.numbers) for h in found if len(h.numbers) > 1] == [("billing", (1, 2))]


def test_follow_ups_join_their_change_even_from_another_section(drafting):
    (found,) = drafting(
        "feat: add weighted lanes",
        "fix: mend the rounding from #1",
        landing(3, "docs: explain weights", body="Follow-up to #1."),
        "feat: add weighted lanes (part 2)",
    )
    assert (found.section, found.text, found.numbers) == (
        "Features",
        "Add weighted lanes. Mend the rounding from #1",
        (1, 2, 4),
    )


def test_news_is_never_hidden_as_a_follow_up(drafting):
    found = drafting(
        "chore: rework the pool",
        "fix: stop the crash that #1 brought",
        "feat: add a gate (`G1`)",
        "feat: add a gate (`G2`)",
        "feat: let drivers skip #3",
    )
    text = " ".join(h.text for h in found)
    assert all(words in text for words in ("the crash", "G1", "G2", "drivers"))
    assert [h.section for h in found if 2 in h.numbers] == ["Bug Fixes"]


def test_a_lead_in_is_never_part_of_a_word(drafting):
    bullets = drafting(landing(1, "feat: add the 8B config"), landing(2, "feat: tune the 70B config"))
    assert "B config" not in [bullet.area for bullet in bullets]


def test_one_ticket_is_one_theme(drafting):
    found = drafting("[KES-1][feat] Add gates", "[KES-2][feat] Add tolls", "[KES-1][feat] Add ramps")
    assert lines(found) == [(None, "Add gates and ramps", (1, 3)), (None, "Add tolls", (2,))]


def test_housekeeping_gets_bullets_only_where_the_preset_keeps_its_section(drafting):
    titles = ("Bump left-pad from 1.0 to 1.1", "Bump left-pad from 1.1 to 2.0", "ci: add arm runners")
    assert drafting(*titles) == ()
    assert {h.text for h in drafting(*titles, preset="inference")} == {
        "Bump left-pad from 1.0 to 2.0",
        "Add arm runners",
    }


def test_a_bullet_names_every_change_that_it_cites(drafting):
    found = drafting(*(f"fix({('router', 'tolls')[n % 2]}): mend slot{n} properly" for n in range(1, 11)))
    assert 1 < max(len(h.numbers) for h in found) <= 4
    assert all(f"slot{number} " in h.text for h in found for number in h.numbers)


def test_strangers_share_no_bullet_though_they_share_a_folder(drafting):
    titles = ("fix: round tolls up", "fix: close idle pipes", *(f"fix: {word} it" for word in "abcde"))
    paths = ("src/op_host/a.py", "src/op_host/b.py", *(f"{word}/c.py" for word in "abcde"))
    found = drafting(*(landing(n, t, [p]) for n, (t, p) in enumerate(zip(titles, paths, strict=True), 1)))
    assert [(h.area, len(h.numbers)) for h in found] == [(None, 1)] * 7


def test_docs_get_a_few_bullets_and_none_where_the_rest_does_not_fit(drafting):
    docs = [f"docs: explain how to use gate{n}" for n in range(9)]
    assert len(drafting(*docs)) == 3
    found = drafting(*docs, *(f"fix: mend lane{n}" for n in range(200)))
    assert {h.section for h in found} == {"Bug Fixes"}


def test_a_scope_is_said_only_where_no_lead_in_places_the_change(drafting):
    assert drafting("[KES-1][fix] router: close pipes", "[KES-1][fix] tolls: round up")[0].text == (
        "router: Close pipes. tolls: Round up"
    )
    assert drafting("fix(router): close pipes", "fix(tolls): round up", as_group="Roads").text == (
        "Close pipes. Round up"
    )


def test_updates_to_one_package_become_the_last(drafting):
    found = drafting("Update to Heron 1.1", "Update to Heron 1.2", preset="inference")
    assert lines(found) == [(None, "Update Heron to 1.2", (1, 2))]


def test_a_point_loses_its_explanation_but_never_half_of_a_code_span(drafting):
    (found,) = drafting(
        "fix(router): close every idle socket on reload to avoid running out of descriptors",
        "fix(router): quote each and every name in `route add because the shell splits` calls",
        "fix(router): keep the Zephyr weights in place when the lane tab…",
    )
    assert found.text == (
        "Close every idle socket on reload. Quote each and every name in `route add because the shell splits` "
        "calls. Keep the Zephyr weights in place"
    )


def test_an_abbreviation_does_not_end_a_point(drafting):
    (found,) = drafting(
        "fix(router): choose the right lane for short vs. long requests on every kind of node",
        "fix(router): close sockets",
    )
    assert "short vs. long requests on every kind of node" in found.text


def test_a_label_forces_a_minor_change_in_and_puts_it_first(drafting):
    tidy = "style(build): tidy the scripts"
    assert [h.numbers for h in drafting("ci(build): add arm runners", tidy, preset="inference")] == [(1,)]
    found = drafting("ci: add arm runners", landing(2, tidy, labels=("highlight",)), preset="inference")
    assert [h.numbers for h in found] == [(2,), (1,)]


def test_what_prints_on_top_is_never_buried_in_a_group(drafting):
    found = drafting(
        "fix(router): close pipes", "fix(router)!: refuse old peers", "fix(router): fix CVE-2030-1"
    )
    assert [(h.section, h.numbers) for h in found] == [
        ("Breaking Changes", (2,)),
        ("Security", (3,)),
        ("Bug Fixes", (1,)),
    ]


def test_a_note_of_several_lines_stands_alone(drafting):
    note = "Sockets now close:\n\n- when idle"
    found = drafting("fix(router): close pipes", landing(2, "fix(router): sockets", note=note))
    assert lines(found) == [("router", note, (2,)), ("router", "Close pipes", (1,))]


def test_the_users_themes_and_skips(drafting, repo):
    rules = "highlights:\n  small_release: 0\n  themes: {Money: {keywords: [toll, fee]}}\n  skip: {a: {scopes: lab}}"
    repo.write({".relnotes/categories.yaml": rules})
    found = drafting("feat: add tolls", "feat(lab): add lasers", "feat: add fees")
    assert lines(found) == [("Money", "Add tolls and fees", (1, 3))]


def test_a_huge_release_stays_short_and_cites_nothing_twice(drafting):
    found = drafting(*(f"{('feat', 'fix')[n % 2]}(part{n % 301}): change item{n}" for n in range(2000)))
    numbers = [number for h in found for number in h.numbers]
    assert (len(found), len(numbers)) == (48, len(set(numbers)))


def test_one_bullet_for_a_chosen_group(drafting):
    found = drafting("feat: add gates", "style: tidy ramps", as_group="Roads")
    assert lines([found]) == [("Roads", "Add gates. Tidy ramps", (1, 2))]


def test_a_persons_category_and_hiding_are_followed(repo):
    repo.commit("fix: close pipes (#1)")
    repo.commit("fix: close gates (#2)", tag="v1.1.0")
    repo.write(ALWAYS_GROUP)
    project = Project(repo.path, offline=True)
    drafted = draft_version(project, "v1.1.0")
    first, second = drafted.release.changes
    changes = (replace(first, category="perf", summary="Pipes **fly**"), replace(second, status="hidden"))
    (found,) = draft_highlights(project, drafted._replace(release=replace(drafted.release, changes=changes)))
    assert (found.section, found.text) == ("Performance", "Pipes **fly**")


@pytest.mark.parametrize(
    ("title", "paths", "section"),
    [
        ("[None][feat] Support Llama 9 checkpoints", (), "Model Support"),
        ("[Model] Add Heron", (), "Model Support"),
        ("[None][fix] Fix Llama 9 rotary scaling", (), "Fix"),
        ("[None][feat] Support chunked routing on Llama 9", (), "Feature"),
        ("[Feature] Add sparse attention support for Llama 9", (), "Feature"),
        ("[Feature] Support Llama 9 MLA decode", (), "Feature"),
        ("[Bugfix] Drop the stray import and tidy the docs", (), "Fix"),
        ("[Bugfix] Mend the table in the docs", (), "Documentation"),
        ("[None][perf] Speed up Llama 9 models", (), "Feature"),
        ("[None][feat] Move to the new driver API", (), "Feature"),
        ("[None][fix] Fix a hang seen in test_drain", (), "Fix"),
        ("[None][fix] Mend draining and add an e2e test", (), "Fix"),
        ("[None][feat] Add a /drain endpoint", (), "API"),
        ("[None][chore] Improve GEMM perf on small GPUs", (), "Feature"),
        ("[None][perf] Fewer copies per step", (), "Feature"),
        ("[None][fix] Raise the timeout of test_drain", (), "Test & Infra"),
        ("[None][fix] Raise the drain timeout", ("tests/drain.py",), "Test & Infra"),
        ("[None][fix] Raise the drain timeout and add tests", (), "Fix"),
        ("[None][chore] Update left-pad from 1.0 to 1.1", (), "Test & Infra"),
        ("[None][doc] Explain draining", (), "Documentation"),
    ],
)
def test_the_inference_presets_sections(drafting, title, paths, section):
    assert [h.section for h in drafting(landing(1, title, paths), preset="inference")] == [section]
