import json
import shutil

import pytest

from tests.support.lab import CATALOG, CONFIGS, FILE, HISTORY, RECIPE, SCRIPT, SITE, Lab, entry

G10, G20, WREN = "heron-fp8-g10-swift", "heron-fp8-g20-swift", "wren-fp4-g20-lite"
BUMP = "Update image from acme/swift:v1.0 to acme/swift:v1.1"


@pytest.fixture
def added(perf):
    return lambda *args, **options: json.loads(perf("add", *args, "--format", "json", **options).stdout)[
        "entry"
    ]


def test_writes_the_entry_after_the_old_bytes(lab, perf):
    lab.change("swift:v1.0", "swift:v1.1")
    perf("add", "--pr", "#7")
    assert lab.text() == f"{HISTORY}\n{entry(G10, BUMP, 7)}"


@pytest.mark.parametrize(("ending", "gap"), [("\n", ""), ("  \n", "\n"), ("\n\n", ""), ("# end", "\n\n")])
def test_the_separator_depends_on_how_history_ends(tmp_path, perf, ending, gap):
    lab = Lab(tmp_path / "other").start(HISTORY + ending)
    lab.change("swift:v1.0", "swift:v1.1")
    perf("add", repo=lab)
    assert lab.text() == HISTORY + ending + gap + entry(G10, BUMP)
    perf("check", repo=lab)


@pytest.mark.parametrize(
    ("old", "new", "keys", "lines"),
    [
        ("swift:v1.0", "swift:v1.1", [G10, G20], [BUMP]),
        (
            "lite:v2.0",
            "lite@sha256:" + "ab" * 32,
            [WREN],
            ["Update image from acme/lite:v2.0 to acme/lite@sha256:abababababab"],
        ),
        ("conc-end: 16", "conc-end: 48", [G10], ["Add concurrency 32 and 48 at 8k1k TP4"]),
        ("[1, 2]", "[2, 3]", [G10], ["Add concurrency 3 at 8k1k TP8", "Drop concurrency 1 at 8k1k TP8"]),
        ("      - { tp: 8, conc-list: [1, 2] }\n", "", [G10], ["Drop concurrency 1 and 2 at 8k1k TP8"]),
        ("tp: 8,", "tp: 2,", [G10], ["Change tp from 8 to 2 at 8k1k TP8"]),
        ("{ tp", "{ kv-offloading: dram, tp", [G10], ["Set kv-offloading to dram at 8k1k TP4 and 8k1k TP8"]),
        ("NODES=2", "NODES=4", [WREN], ["Change NODES from 2 to 4"]),
        ("  settings:", "  spec: mtp\n  settings:", [WREN], ["Set spec to mtp"]),
        (
            G20,
            "heron-fp8-g30-swift",
            ["heron-fp8-g30-swift"],
            ["Add heron-fp8-g30-swift with image acme/swift:v1.0", f"Retire {G20}"],
        ),
    ],
)
def test_describes_what_changed(lab, added, old, new, keys, lines):
    lab.change(old, new, -1)
    found = added()
    assert (found["keys"], found["description"]) == (keys, lines)


def test_a_fact_names_its_configs_unless_all_share_it(lab, added):
    lab.change("swift:v1.0", "swift:v1.1", -1)
    lab.change("NODES=2", "NODES=4")
    assert added()["description"] == [f"{BUMP} for {G10} and {G20}", f"Change NODES from 2 to 4 for {WREN}"]


def test_comments_order_and_layout_are_no_change(lab, perf):
    first, second, third = CONFIGS.split("\n\n")
    first = first.replace("[1, 2]", "[2,  1]").replace("v1.0", "v1.0  # old").replace("fp8\n", '"fp8"\n')
    lab.write(
        {CATALOG: f"\ufeff---\n{third}\n{first}\n".replace("\n", "\r\n"), "more/cpu-master.yml": second}
    )
    lab.write({"README.md": "Words\n", "scratch.txt": ""})
    assert "Nothing to record" in perf("add").stdout
    assert lab.text() == HISTORY


def test_a_change_to_an_anchor_counts_for_its_users(lab, added):
    lab.commit("Share", {CATALOG: "a-1: &base\n  image: x:1\nb-1:\n  <<: *base\nc-1:\n  image: x:1\n"})
    lab.change("x:1", "x:2")
    assert added("--base", "HEAD")["keys"] == ["a-1", "b-1"]


def test_a_recipe_counts_for_the_config_that_refers_to_it(lab, added):
    lab.commit("Tune", {RECIPE: "batch: 2\n"})
    found = added()
    assert (found["keys"], found["description"]) == ([WREN], ["Change batch from 1 to 2 in wide.yaml"])


@pytest.mark.parametrize(("path", "likely"), [(SCRIPT, G20), (RECIPE.replace("wide", "narrow"), WREN)])
def test_asks_for_a_key_and_suggests_one(lab, perf, added, path, likely):
    lab.commit("Tune", {path: "faster\n"})
    assert f"Likely: --key {likely}\n" in perf("add", status=2).stderr
    assert lab.text() == HISTORY
    assert added("--key", likely)["description"] == [f"{'Update' if path == SCRIPT else 'Add'} {path}"]


def test_a_key_moved_to_deprecated_is_never_listed(lab, perf, added):
    kept, _, retired = CONFIGS.partition("# Disaggregated.")
    lab.write({CATALOG: kept, "configs/deprecated/old-master.yaml": retired})
    assert "--key" in perf("add", status=2).stderr
    assert "retired" in perf("add", "--key", WREN, status=2).stderr
    assert added("--key", G10)["description"] == [f"Retire {WREN}"]


def test_a_later_run_updates_the_entry_and_keeps_a_persons_words(lab, perf):
    lab.change("swift:v1.0", "swift:v1.1")
    lab.change("NODES=2", "NODES=4")
    perf("add", "-m", "Change batch from 1 to 2")
    lab.change(
        '  description:\n    - "Change batch from 1 to 2"\n',
        "  description:\n    - 'Change batch from 1 to 2'  # why\n",
        name=FILE,
    )
    lab.save()
    lab.change("swift:v1.1", "swift:v1.2")
    lab.change("NODES=4", "NODES=2")
    for _ in range(2):
        perf("add", "--pr", "8", "--evals-only")
        assert lab.text() == (
            f"{HISTORY}\n- config-keys:\n    - {G10}\n  description:\n    - 'Change batch from 1 to 2'  # why\n"
            f'    - "{BUMP[:-1]}2"\n  pr-link: {SITE}/pull/8\n  evals-only: true\n'
        )


def test_comments_outlast_the_lines_and_keys_that_are_replaced(lab, perf):
    lab.change("swift:v1.0", "swift:v1.1")
    perf("add", "-m", "Mine, as in #3")
    lab.change(f"\n    - {G10}\n", f" [{G10}]  # ask first\n", name=FILE)
    lab.change(f'"{BUMP}"\n', f'"{BUMP}"  # for the sampler\n    # About the next.\n    - "Too"\n', name=FILE)
    lab.change("swift:v1.1", "swift:v1.2")
    perf("add", "--key", G20)
    assert lab.text() == (
        f"{HISTORY}\n- config-keys:  # ask first\n    - {G10}\n    - {G20}\n  description:\n"
        '    - "Mine, as in #3"\n    # for the sampler\n    # About the next.\n    - "Too"\n'
        f'    - "{BUMP[:-1]}2 for {G10}"\n  pr-link: {SITE}/pull/XXX\n'
    )


def test_a_reworded_line_is_not_written_again(lab, perf, added):
    lab.change("swift:v1.0", "swift:v1.1")
    perf("add", "--pr", "8")
    lab.change(BUMP, "Take the faster sampler", name=FILE)
    found = added()
    assert (found["description"], found["number"]) == (["Take the faster sampler"], 8)


@pytest.mark.parametrize("tag", ["v1.2", "v1.10", "v1.1.post1"])
def test_in_another_clone_a_stale_image_line_is_still_replaced(lab, perf, added, tag):
    lab.change("swift:v1.0", "swift:v1.1")
    perf("add", "-m", "Mine")
    shutil.rmtree(lab.path / ".git/relnotes")
    lab.change("swift:v1.1", f"swift:{tag}")
    assert added()["description"] == ["Mine", BUMP.replace("v1.1", tag)]


@pytest.mark.parametrize(
    "mine", [f"{BUMP}.", f"{BUMP} for its sampler", "Update image from acme/swift:v1.0 to v1.1"]
)
def test_a_persons_line_in_the_same_voice_is_kept(lab, added, mine):
    lab.change("swift:v1.0", "swift:v1.1")
    lab.add_entry(G10, mine)
    assert added("--pr", "8")["description"][0] == mine


def test_a_script_named_like_an_unlisted_config_is_pointed_out(lab, perf):
    lab.change("swift:v1.0", "swift:v1.1")
    lab.write({SCRIPT: "faster\n"})
    assert f"named like {G20}" in perf("add").stderr
    assert "named like" not in perf("add", "--key", G20).stderr


def test_entries_merged_from_the_remote_are_not_this_branchs(lab, perf):
    lab.add_entry(WREN, "Theirs", 5)
    lab.git("update-ref", "refs/remotes/origin/main", "HEAD")
    lab.change("swift:v1.0", "swift:v1.1")
    perf("add", "--base", "main", "--pr", "6")
    assert lab.text() == "\n".join([HISTORY, entry(WREN, "Theirs", 5), entry(G10, BUMP, 6)])


@pytest.mark.parametrize("text", ['a "b": #1 \\ [c]', "- config-keys: 新 😀", "null", "x\x7f\x1by"])
def test_any_message_stays_text(added, perf, text):
    assert added("--key", "*-lite", "-m", text)["description"] == [text]
    perf("check")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--key", "heron-fp8-g11-swift"], f"Did you mean '{G10}'"),
        (["--append-only", "--all-evals"], "excludes"),
        (["--field", "owner=ada"], "unknown field"),
        (["--eval-min-prefill-ep", "0"], "above 0"),
        (["--baseline", "a.csv"], "both"),
        (["--base", "nowhere"], "not a tag"),
        (["--pr", "0"], "not the number"),
    ],
)
def test_bad_input_writes_nothing(lab, perf, args, cause):
    lab.change("swift:v1.0", "swift:v1.1")
    assert cause in perf("add", *args, status=2).stderr
    assert lab.text() == HISTORY


def test_a_broken_config_is_named_by_its_line(lab, perf):
    lab.change("image: acme/lite:v2.0", "image: a: b")
    assert f"{CATALOG}:18:" in perf("add", status=2).stderr


def test_edited_history_is_refused_and_stripped_spaces_are_restored(lab, perf):
    lab.change("swift:v1.0", "swift:v1.1")
    lab.change("First sweep", "1st sweep", name=FILE)
    assert f"{FILE}:4:" in perf("add", status=2).stderr
    lab.write({FILE: HISTORY.replace("  \n", "\n")})
    assert "perf-history-restored" in perf("add").stderr
    assert lab.text().startswith(HISTORY)


def test_dry_run_prints_the_diff(lab, perf):
    lab.change("swift:v1.0", "swift:v1.1")
    assert f'+    - "{BUMP}"' in perf("add", "--dry-run").stdout
    assert lab.text() == HISTORY


def test_a_crlf_checkout_commits_lf(lab, perf):
    lab.git("config", "core.autocrlf", "true")
    lab.write({FILE: HISTORY.replace("\n", "\r\n")})
    lab.change("swift:v1.0", "swift:v1.1")
    perf("add")
    perf("check")
    assert lab.text() == f"{HISTORY}\n{entry(G10, BUMP)}".replace("\n", "\r\n")


def test_the_file_may_move_to_a_subfolder(lab, perf):
    lab.write({FILE: None, f"bench/{FILE}": HISTORY})
    lab.change("swift:v1.0", "swift:v1.1")
    perf("add")
    perf("check")
    assert lab.text(f"bench/{FILE}") == f"{HISTORY}\n{entry(G10, BUMP)}"


def test_settings_fit_another_repository(tmp_path, perf):
    other = Lab(tmp_path / "other")
    settings = "perf:\n  file: a/b/speed.yaml\n  paths: {src: sampler}\n  extra_fields: {owners: list}\n"
    other.commit("Start", {".relnotes/config.yaml": settings})
    other.branch("topic")
    other.commit("Tune", {"src/top_k.py": ""})
    assert "repository_url" in perf("add", "--pr", "2", repo=other, status=2).stderr
    perf("add", "--field", "owners=ada", repo=other)
    assert other.text("a/b/speed.yaml") == (
        '- config-keys:\n    - sampler\n  description:\n    - "Add src/top_k.py"\n  pr-link: XXX\n'
        "  owners:\n    - ada\n"
    )
    perf("check", repo=other)


def test_a_new_measurement_replaces_the_last(lab, added):
    lab.change("swift:v1.0", "swift:v1.1")
    for value, gain in ((110, "+10.0%"), (125, "+25.0%")):
        lab.write({"a.csv": "conc,tput_per_gpu\n4,100\n", "b.csv": f"conc,tput_per_gpu\n4,{value}\n"})
        first, measured = added("--baseline", "a.csv", "--results", "b.csv")["description"]
        assert first == BUMP
        assert gain in measured
    assert added("--pr", "9")["description"] == [BUMP, measured]


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        (f"{entry(G10, 'Old', 1)}...\n", "`...` ends the YAML document"),
        ("---\n[]\n", "not a list of entries"),
    ],
)
def test_nothing_is_appended_where_it_would_break_the_file(perf, tmp_path, history, cause):
    closed = Lab(tmp_path / "closed").start(history)
    closed.change("swift:v1.0", "swift:v1.1")
    assert cause in perf("add", status=2, repo=closed).stderr
    assert closed.text() == history


@pytest.mark.parametrize(
    "written",
    [
        "- config-keys: [{key}]\n  description: [Mine]\n  pr-link: {link}  # ask first\n",
        "- {{config-keys: [{key}], description: [Mine], pr-link: '{link}'}}  # ask first\n",
    ],
)
def test_a_comment_outlasts_the_link_beside_it(lab, perf, written):
    lab.change("swift:v1.0", "swift:v1.1")
    lab.write({FILE: f"{HISTORY}\n{written.format(key=G10, link=f'{SITE}/pull/XXX')}"})
    perf("add", "--pr", "7")
    added = lab.text().removeprefix(HISTORY)
    assert [added.count(each) for each in ("  # ask first\n", "pull/7", "XXX")] == [1, 1, 0]
