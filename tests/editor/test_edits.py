"""What each edit leaves in the files, and in the notes that `draft` then prints."""

import random

import pytest
from pydantic import ValidationError

import relnotes
from relnotes.editor.requests import ConflictError
from relnotes.errors import InputError
from relnotes.limits import MAX_EDITED_CHARS
from tests.support.editor import FILE, LEDGER, Desk

FIXES = "Bug Fixes"
CANDIDATE = ".relnotes/releases/v1.1.0rc1.yaml"


@pytest.fixture
def desk(kestrel):
    return Desk(kestrel)


def test_opening_writes_nothing_and_shows_what_draft_prints(desk):
    assert desk.editor.finish(None)["draft"] == desk.repo.notes("v1.1.0")
    assert desk.repo.git("status", "--porcelain", "--ignored") == ""


def test_the_file_holds_only_the_bullet_that_was_reworded(desk):
    order = desk.order(FIXES)
    desk.reword(15, "Transfers no longer stall.")
    assert desk.text() == (
        "drafted_bullets: keep\nhighlights:\n  - section: Bug Fixes\n"
        "    text: Transfers no longer stall.\n    numbers: [15]\n"
    )
    assert desk.order(FIXES) == order
    assert desk.editor.finish(None)["draft"] == desk.repo.notes("v1.1.0")


@pytest.mark.parametrize("start", ["nothing", "curated", "typed", "inherited", "blank"])
def test_bullets_stay_where_they_are_put(kestrel, start):
    typed = "highlights:\n  - {text: Sockets close., numbers: [14]}  # Keep this.\n"
    if start == "curated":
        relnotes.curate("v1.1.0", repo=kestrel.path, offline=True)
    elif start == "typed":
        kestrel.write({FILE: typed})
    elif start == "inherited":
        kestrel.write({CANDIDATE: f"drafted_bullets: keep\n{typed}"})
    elif start == "blank":
        worded = "".join(f"  - {{text: Of {number}., numbers: {number}}}\n" for number in (11, 12, 15, 16))
        kestrel.write({CANDIDATE: typed + worded, FILE: "drafted_bullets: none\n"})
    desk, chance = Desk(kestrel), random.Random(1)
    titles = (FIXES, "Features")
    wanted = {title: desk.order(title) for title in titles}
    for turn in range(25):
        source = chance.choice([title for title in titles if wanted[title][1:]])
        entry, target = chance.choice(desk.section(source)), chance.choice(titles)
        if turn % 4 == 3:
            desk.reword(entry["ids"][0], f"Words of turn {turn}.")
        else:
            wanted[source].remove(name := ",".join(entry["ids"]))
            at = chance.randint(0, len(wanted[target]))
            before = desk.entry(wanted[target][at])["key"] if wanted[target][at:] else "end"
            wanted[target].insert(at, name)
            desk.move(entry, target, before)
        assert {title: desk.order(title) for title in titles} == wanted, desk.text()
    assert desk.state["warnings"] == []
    assert start != "typed" or "# Keep this." in desk.text()


@pytest.mark.parametrize("curated", [False, True])
def test_merging_splitting_and_removing(kestrel, curated):
    if curated:
        relnotes.curate("v1.1.0", repo=kestrel.path, offline=True)
    desk = Desk(kestrel)
    desk.do("bullets", new=[{"ids": ["14", "15", "16"]}], before="end")
    assert desk.order(FIXES) == ["19", "20", "14,15,16"]
    desk.do("bullets", old=[desk.entry(14)["key"]], new=[{"ids": [name]} for name in ("14", "15", "16")])
    assert desk.order(FIXES) == ["19", "20", "14", "15", "16"]
    desk.do("bullets", old=[desk.entry(15)["key"], desk.entry(19)["key"]])
    assert desk.order(FIXES) == ["20", "14", "16"]
    desk.do("bullets", new=[{"ids": ["15"]}], before=desk.entry(20)["key"])
    assert desk.order(FIXES) == ["15", "20", "14", "16"]
    assert {entry["wording"] for entry in desk.section(FIXES)} == {"drafted"}


@pytest.mark.parametrize("curated", [False, True])
def test_a_section_and_the_whole_draft_can_be_dropped_and_brought_back(kestrel, curated):
    if curated:
        relnotes.curate("v1.1.0", repo=kestrel.path, offline=True)
    desk = Desk(kestrel)
    fixes, features = desk.order(FIXES), desk.order("Features")
    desk.reword(11, "Mine.")
    desk.do("drop", section=FIXES)
    assert desk.order(FIXES) == []
    desk.do("restore", section=FIXES)
    assert desk.order(FIXES) == fixes
    desk.do("drop")
    assert (desk.order(FIXES), desk.order("Features")) == ([], ["11"])
    desk.do("restore")
    assert (desk.order(FIXES), desk.order("Features")) == (fixes, features)


@pytest.mark.parametrize("section", [FIXES, None])
@pytest.mark.parametrize("curated", [False, True])
def test_dropping_spares_what_a_person_wrote(kestrel, curated, section):
    inherited = "highlights:\n  - {text: Of rc1., numbers: 14}\n  - {section: Bug Fixes, text: A remark.}\n"
    kestrel.write({CANDIDATE: f"drafted_bullets: keep\n{inherited}"})
    if curated:
        relnotes.curate("v1.1.0", repo=kestrel.path, offline=True)
    desk = Desk(kestrel)
    desk.reword(15, "Mine.")
    desk.do("rule", ids=["19"], values={"summary": "Ruled."})
    before = [entry["text"] for entry in desk.section(FIXES)]
    desk.do("drop", section=section)
    assert sorted(entry["text"] for entry in desk.section(FIXES)) == [
        "A remark.",
        "Mine.",
        "Of rc1.",
        "Ruled.",
    ]
    assert desk.state["warnings"] == []
    desk.do("restore", section=section)
    assert sorted(entry["text"] for entry in desk.section(FIXES)) == sorted(before)


def test_an_inherited_remark_prints_once_and_can_be_removed(kestrel):
    kestrel.write({CANDIDATE: "drafted_bullets: keep\nhighlights: [{section: Bug Fixes, text: A remark.}]\n"})
    desk = Desk(kestrel)
    desk.reword(16, "Mine.")
    (remark,) = (entry for entry in desk.section(FIXES) if not entry["ids"])
    desk.do("bullets", old=[remark["key"]])
    assert "A remark." not in kestrel.notes("v1.1.0")


@pytest.mark.parametrize("name", [FILE, CANDIDATE])
def test_a_drafted_bullet_takes_no_change_from_a_persons(kestrel, name):
    kestrel.write({name: "drafted_bullets: keep\nhighlights: [{text: Mine., numbers: 15}]\n"})
    desk = Desk(kestrel)
    with pytest.raises(InputError, match="#15 is in a bullet that a person wrote"):
        desk.do("bullets", old=[desk.entry(19)["key"]], new=[{"ids": ["19", "15"]}])
    assert desk.entry(15)["text"] == "Mine."


def test_a_reworded_change_can_share_a_bullet(desk):
    desk.do("rule", ids=["15"], values={"summary": "Transfers resume"})
    desk.do("bullets", new=[{"ids": ["15", "16"]}], before="end")
    assert desk.order(FIXES) == ["14", "19", "20", "15,16"]
    assert "Transfers resume" in desk.entry(16)["text"]


def test_a_bullet_removed_for_a_candidate_stays_out_of_the_final_release(kestrel):
    kestrel.write({CANDIDATE: "taken_out: [15]\n"})
    desk = Desk(kestrel)
    assert "15" not in desk.order(FIXES)
    relnotes.curate("v1.1.0", repo=kestrel.path, offline=True)
    assert desk.order(FIXES) == ["14", "16", "19", "20"]


@pytest.mark.parametrize("curated", [False, True])
def test_a_section_dropped_for_a_candidate_stays_out_until_it_is_brought_back(kestrel, curated):
    kestrel.write({CANDIDATE: f"dropped: [{FIXES}]\n"})
    if curated:
        relnotes.curate("v1.1.0", repo=kestrel.path, offline=True)
    desk = Desk(kestrel)
    assert desk.order(FIXES) == []
    desk.do("drop", section="Features")
    assert desk.order(FIXES) == desk.order("Features") == []
    desk.do("restore", section="Features")
    desk.do("restore", section=FIXES)
    assert desk.order(FIXES) == ["14", "15", "16", "19", "20"]


def test_bullets_that_move_together_keep_their_own_comments_and_numbers(desk):
    typed = "drafted_bullets: keep\nhighlights:\n  # Ask Bob.\n  - text: Mine.\n    numbers: [16, 99]\n"
    desk.repo.write({FILE: typed})
    both = [desk.entry(14), desk.entry(16)]
    new = [{key: entry[key] for key in ("text", "area", "ids")} for entry in both]
    desk.do("bullets", old=[entry["key"] for entry in both], new=new, section="Features", before="end")
    assert "  # Ask Bob.\n  - text: Mine.\n    numbers: [16, 99]\n" in desk.text()
    desk.reword(16, "Checked.")
    assert desk.state["warnings"] == []


def test_hiding_several_keeps_the_reason_that_one_had(desk):
    desk.repo.write({FILE: "changes:\n  14: {hide: Bob asked}\n"})
    desk.do("rule", ids=["14", "15"], values={"hide": True})
    assert desk.text() == "changes:\n  14: {hide: Bob asked}\n  15:\n    hide: true\n"


def test_closing_an_item_takes_its_comment_out_of_the_file(kestrel):
    relnotes.curate("v1.1.0", repo=kestrel.path, offline=True)
    desk = Desk(kestrel)
    curated = desk.text()
    assert "# review: maybe-breaking #20" in curated
    step = desk.do("rule", ids=["20"], values={"hide": True})
    assert desk.text().count("# review:") == curated.count("# review:") - 1
    desk.do("undo", step=step)
    assert desk.text() == curated
    desk.do("dismiss", keys=[item["key"] for item in desk.state["review"]])
    assert "applies to}\n\nsummary:" in desk.text()


def test_the_next_commands_repeat_what_shaped_the_page(kestrel):
    desk = Desk(kestrel, from_ref="HEAD~3", to_ref="HEAD~1", template="full")
    assert [command["line"] for command in desk.editor.finish(None)["commands"]][::2] == [
        "relnotes changelog v1.1.0 --from 'HEAD~3' --to 'HEAD~1'",
        "relnotes publish v1.1.0 --from 'HEAD~3' --template full",
    ]


def test_a_breaking_change_cannot_be_slipped_out_of_sight(desk):
    with pytest.raises(InputError, match="#18 is flagged"):
        desk.do("bullets", old=[desk.entry(18)["key"]])


def test_comments_order_and_line_ends_are_kept(desk):
    typed = '# Ours\r\nchanges:\r\n  "#14": {category: perf}  # Asked for\r\nsummary: Old.  # Short\r\n'
    desk.repo.write({FILE: typed})
    desk.do("rule", ids=["14"], values={"security": True})
    desk.do("summary", text="New.", was="Old.")
    assert desk.text() == typed.replace("perf}", "perf, security: true}").replace("Old", "New")


def test_taking_a_ruling_back_leaves_no_trace(desk):
    for key in ("breaking", "hide"):
        desk.do("rule", ids=["14", "15"], values={key: True})
        desk.do("rule", ids=["14", "15"], values={key: False})
        assert not (desk.repo.path / FILE).exists()


def test_an_edit_elsewhere_is_merged_or_refused(desk):
    stale = desk.entry(14)
    desk.repo.write({FILE: "summary: By hand.\n"})
    step = desk.reword(14, "First tab.")
    with pytest.raises(ConflictError):
        desk.do("bullets", old=[stale["key"]], new=[{"text": "Second tab.", "ids": ["14"]}])
    with pytest.raises(ConflictError):
        desk.do("summary", text="Mine.", was="As it was drafted.")
    with pytest.raises(ConflictError):
        desk.do("rule", ids=["15"], values={"upgrade": "Mine."}, was={"15": {"upgrade": "Gone."}})
    by_hand = desk.text().replace("First", "1st")
    desk.repo.write({FILE: by_hand})
    with pytest.raises(ConflictError):
        desk.do("undo", step=step)
    assert desk.text() == by_hand
    assert "By hand." in by_hand


@pytest.mark.parametrize("typed", ["", "headlines: Alone.\n", "headlines:\n  - Alone.\n"])
def test_headlines_in_each_spelling(desk, typed):
    desk.repo.write({FILE: typed})
    desk.do("headlines", new=[{"text": "Sockets close.", "ids": ["14"]}])
    first, last = (desk.section("Headlines")[at] for at in (0, -1))
    desk.do(
        "headlines", old=[last["key"]], new=[{"text": "No leaks.", "ids": ["14", "15"]}], before=first["key"]
    )
    headlines = desk.repo.draft("v1.1.0").headlines
    assert [(h.text, h.numbers) for h in headlines] == [
        ("No leaks.", (14, 15)),
        *([("Alone.", ())] * bool(typed)),
    ]


def test_every_review_item_is_closed_by_either_verdict(desk):
    # A baseline with a change of its own gives an item about the whole release.
    desk.repo.branch("release/1.0", "v1.0.0")
    desk.repo.commit("fix: only here (#40)", {"only.txt": "1"}, tag="v1.0.1")
    desk.repo.switch("main")
    desk.repo.commit("fix: one more (#30)", {"more.txt": "1"})
    desk.answer(refresh=True)
    assert any(item["id"] is None for item in desk.state["review"])
    keys = [item["key"] for item in desk.state["review"]]
    assert len(keys) > 2
    for verdict in ("accept", "dismiss"):
        step = desk.do(verdict, keys=keys)
        assert not {item["key"] for item in desk.state["review"]} & set(keys)
        desk.do("undo", step=step)


def test_correcting_history_harvests_again(desk):
    desk.do("rule", ids=["14"], values={"shipped": True, "reverts": "none"})
    assert "14" not in desk.order(FIXES)
    desk.do("rule", ids=["14"], values={"shipped": None, "original": None, "reverts": None})
    assert "14" in desk.order(FIXES)
    assert not (desk.repo.path / FILE).exists()


def test_a_request_that_no_form_would_send_is_refused(desk):
    with pytest.raises(InputError, match="expected one version for 'since'"):
        desk.do("issue", values={"title": "Stalls", "since": ["v1.0.0"]})
    with pytest.raises(ValidationError, match=f"at most {MAX_EDITED_CHARS} characters"):
        desk.reword(14, "a" * (MAX_EDITED_CHARS + 1))
    assert not (desk.repo.path / ".relnotes").exists()


def test_a_known_issue_that_changed_meanwhile_is_not_overwritten(desk):
    desk.do("issue", values={"title": "Stalls on restart", "since": "1.1.0"})
    was = desk.state["issues"][0]["values"]
    desk.repo.write({LEDGER: desk.text(LEDGER).replace("Stalls", "Hangs")})
    desk.do("issue", id="stalls-on-restart", values={"workaround": "Wait."}, was=was)
    with pytest.raises(ConflictError):
        desk.do("issue", id="stalls-on-restart", values={"title": "Mine"}, was=was)
    assert "title: Hangs on restart\n    since: v1.1.0\n    workaround: Wait.\n" in desk.text(LEDGER)


@pytest.mark.parametrize("name", [FILE, LEDGER, ".relnotes/config.yaml"])
def test_a_broken_file_names_its_line_from_the_start(kestrel, name):
    kestrel.write({name: "# Fine\nnonsense: 1\n"})
    desk = Desk(kestrel)
    problem = desk.answer()["problem"]
    assert (problem["file"], problem["line"], problem["excerpt"][-1]) == (name, 2, (2, "nonsense: 1"))
    kestrel.write({name: None})
    assert desk.state["version"] == "v1.1.0"


def test_what_is_new_is_remembered_between_runs(desk):
    assert desk.state["fresh"] == []
    desk.repo.commit("fix: one more (#30)", {"more.txt": "1"})
    assert Desk(desk.repo).state["fresh"] == ["30"]
    assert Desk(desk.repo).state["fresh"] == []


def test_typing_over_a_rewording_leaves_no_ruling_that_never_prints(desk):
    desk.do("rule", ids=["15"], values={"summary": "Transfers resume"})
    desk.reword(15, "Mine.")
    assert ("Transfers resume" in desk.text(), desk.state["warnings"]) == (False, [])


@pytest.mark.parametrize("section", [FIXES, None])
def test_dropping_spares_a_lead_in_that_a_person_typed(desk, section):
    for number, area in ((14, "Mine"), (15, "fabric")):
        entry = desk.entry(number)
        desk.do(
            "bullets", old=[entry["key"]], new=[{"text": entry["text"], "area": area, "ids": entry["ids"]}]
        )
    desk.do("drop", section=section)
    assert [entry["area"] for entry in desk.section(FIXES)] == ["Mine"]
