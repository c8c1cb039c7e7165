"""A note follows its change."""

from tests.support.repo import change

NOTE = "changes/22.bugfix.md"


def test_the_newest_text_and_name_win_and_the_editor_gets_no_note(repo, land, told):
    land("Seal (#22)", {"changes/7.bugfix.md": "The lid is sealed at last."})
    land("feat: whistle (#23)", {"changes/7.bugfix.md": "The lid is sealed."})
    repo.commit("Retype (#24)", {"changes/7.bugfix.md": None, "changes/7.feature.md": "The lid is sealed."})
    assert told() == {"22": ["The lid is sealed."]}
    assert change(repo.draft(), 22).category == "feature"


def test_a_note_that_came_later_finds_its_change_by_number_or_by_closed_issue(repo, land, told):
    land("Seal (#22)")
    land("Whistle (#23)\n\nFixes #7")
    repo.commit("Add missing notes (#24)", {NOTE: "Sealed.", "changes/7.feature.md": "Whistles."})
    assert told() == {"22": ["Sealed."], "23": ["Whistles."]}


def test_a_note_with_no_change_is_printed_on_its_own(repo, told):
    repo.commit("Add a changelog note (#24)", {"changes/+tea.feature.md": "Brews tea."})
    assert told() == {None: ["Brews tea."]}
    assert "Brews tea." in repo.notes()


def test_notes_outlive_their_collection_by_a_candidate_and_a_release(repo, land, told):
    land("Seal (#22)", {NOTE: "Sealed."})
    repo.commit("Release 1.1.0rc1", {NOTE: None, "CHANGES.md": "## 1.1.0rc1\n\n- Sealed.\n"}, tag="v1.1.0rc1")
    land("Whistle (#23)", {"changes/23.feature.md": "Whistles."})
    collected = {"changes/23.feature.md": None, "CHANGES.md": "## 1.1.0\n\n- Whistles.\n- Sealed.\n"}
    repo.commit("Release 1.1.0", collected, tag="v1.1.0")
    land("Lamp (#25)", {"changes/25.feature.md": "Glows."})
    assert told("v1.1.0") == {"22": ["Sealed."], "23": ["Whistles."]}
    assert told() == {"25": ["Glows."]}


def test_a_note_goes_with_a_revert_and_returns_with_the_relanding(repo, land, told):
    sealed = land("Seal (#22)", {NOTE: "Sealed."})
    undone = repo.revert(sealed, f'Revert "Seal (#22)" (#23)\n\nThis reverts commit {sealed}.')
    assert told() == {}
    repo.revert(undone, f'Reapply "Seal (#22)" (#24)\n\nThis reverts commit {undone}.')
    assert told() == {"24": ["Sealed."]}


def test_a_note_that_its_revert_left_behind_is_not_printed(repo, told):
    sealed = repo.commit("Seal (#22)")
    repo.commit("Add a note (#23)", {NOTE: "Sealed."})
    repo.revert(sealed)
    assert told() == {}


def test_a_backport_has_its_originals_note_even_if_it_left_it_behind(repo, land, told):
    brought = land("Seal (#22)", {NOTE: "Sealed."})
    left = land("Oil (#23)")
    repo.commit("Add a note (#24)", {"changes/23.bugfix.md": "Oiled."})
    land("Whistle (#25)", {"changes/25.feature.md": "Whistles."})
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(brought, message="Seal (#22) (#41)", x=True)
    repo.pick(left, message="Oil (#23) (#42)", x=True, tag="v1.0.1")
    repo.switch("main")
    assert told("v1.0.1") == {"22": ["Sealed."], "23": ["Oiled."]}
    assert told() == {"25": ["Whistles."]}


def test_notes_that_stay_after_a_release_are_told_once(repo, land, told):
    old, new = (f"releasenotes/notes/{name}-{digit * 16}.yaml" for name, digit in (("a", "a"), ("b", "b")))
    land("Seal (#22)", {old: "fixes:\n  - Sealed.\n"}, tag="v1.1.0")
    land("Whistle (#23)", {new: "features:\n  - Whistles.\n", old: "fixes:\n  - Sealed well.\n"})
    assert told() == {"23": ["Whistles."]}
    repo.commit("Withdraw a note (#24)", {new: None})
    assert told() == {}


def test_a_merged_branch_keeps_its_note(repo, land, told):
    repo.branch("seal")
    land("wip")
    repo.commit("note", {"changes/+seal.bugfix.md": "Sealed."})
    repo.switch("main")
    repo.merge("seal", "Merge pull request #22 from alice/seal\n\nSeal")
    assert told() == {"22": ["Sealed."]}


def test_a_change_without_a_note_is_only_in_the_full_list_and_is_asked_about(repo, land):
    land("Seal (#22)", {NOTE: "Sealed."})
    land("feat: add a whistle (#23)")
    land("ci: cache the wheels (#24)")
    sections, _, full_list = repo.notes("v1.1.0").partition("What's Changed")
    assert ("histle" in sections, "histle" in full_list) == (False, True)
    assert [(item.id, item.code) for item in repo.draft().review] == [("23", "missing-note")]


def test_what_users_must_know_is_announced_even_without_a_note(repo, land):
    land("Seal (#22)", {NOTE: "Sealed."})
    land("fix(security): stop the scalding, CVE-2024-12345 (#23)")
    land("feat!: drop the bell (#24)")
    sections = repo.notes("v1.1.0").partition("What's Changed")[0]
    assert ("scalding" in sections, "the bell" in sections) == (True, True)
    assert [item.id for item in repo.draft().review if item.code == "missing-note"] == ["23", "24"]


def test_curation_outranks_the_author(repo, land):
    ruling = "changes:\n  22: {summary: Airtight, category: feature}\n"
    land("Seal (#22)", {NOTE: "Sealed.", ".relnotes/releases/v1.1.0.yaml": ruling}, tag="v1.1.0")
    found = change(repo.draft("v1.1.0"), 22)
    assert (found.summary, found.category) == ("Airtight", "feature")
    assert "Sealed." not in repo.notes("v1.1.0")


def test_explain_names_the_file(repo, land, run):
    land("Seal (#22)", {"changes/22.changed.md": "Sealed."})
    assert "note:     changes/22.changed.md\n" in run("explain", 22, "-C", repo.path, "--offline").stdout


def test_git_is_called_as_often_for_many_fragments_as_for_two(repo, land, run):
    def calls(numbers):
        for number in numbers:
            land(f"Mend part {number} (#{number})", {f"changes/{number}.bugfix.md": f"Mended {number}."})
        return run("draft", "-v", "--no-api", "-C", repo.path, "--offline").stderr.count("git ")

    assert calls([1, 2]) == calls(range(3, 12)) > 0


def test_a_package_has_only_the_changesets_that_name_it(repo, told):
    manifests = {f"packages/{name}/package.json": f'{{"name": "{name}"}}' for name in ("lid", "spout")}
    repo.commit("Split", manifests | {"package.json": '{"workspaces": ["packages/*"]}'})
    repo.tag("lid@1.0.0", "spout@1.0.0")
    both = {"packages/lid/a.js": "1", "packages/spout/a.js": "1"}
    repo.commit("Pour (#22)", both | {".changeset/a.md": "---\nspout: minor\n---\nPours.\n"})
    repo.commit("Build (#23)", {"build.js": "1", ".changeset/b.md": "---\nlid: patch\n---\nIs smaller.\n"})
    assert told("spout@1.1.0") == {"22": ["Pours."]}
    assert told("lid@1.0.1") == {None: ["Is smaller."]}
