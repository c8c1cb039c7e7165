"""Results as they are pasted in pull requests, and verdicts that must not mislead."""

import pytest

from relnotes.features.perf.compare.headers import read_header
from relnotes.features.perf.compare.report import render_comparison
from relnotes.features.perf.compare.summary import summary_line

AXES = {"x": "intvty", "y": "tput"}


def markdown(caption, *rows, head="conc | intvty | tput"):
    rule = " | ".join("---" for _ in head.split("|"))
    return f"{caption}\n\n" + "".join(f"| {line} |\n" for line in (head, rule, *rows)) + "\n"


def gains(comparison, metric="tput"):
    return {tuple(p.settings.values()): p.deltas[metric].percent for p in comparison.matched}


@pytest.mark.parametrize("axes", [(), ("--x", "intvty", "--y", "tput")])
@pytest.mark.parametrize(
    "name", ["em_strict", "EM Flexible", "exact_match", "acc", "pass@1", "GSM8K", "准确率"]
)
def test_speed_does_not_make_up_for_accuracy(run, files, name, axes):
    head = f"conc,intvty,tput,{name},em_strict_se\n"
    paths = files(f"{head}4,50,100,0.95,0.01\n", f"{head}4,50,110,0.60,0.002\n")
    result = run("perf", "compare", *paths, *axes, "--fail-under", "-5")
    assert result.exit_code == 1
    assert f"{name} at conc 4: 0.95 → 0.6" in result.stderr
    assert "em_strict_se" not in result.stderr


def test_the_gate_names_a_moved_figure_that_it_cannot_judge(compare):
    found = compare("conc,tput,zing\n4,100,9\n", "conc,tput,zing\n4,100,3\n", fail_under=-5)
    assert (found.failures, [w.code for w in found.warnings]) == ((), ["not-gated"])


def test_a_point_that_improved_behind_both_frontiers_is_not_worse(compare):
    old = "conc,intvty,tput\n1,100,100\n2,50,200\n4,60,500\n3,10,900\n"
    found = compare(old, old.replace("50,200", "52,220"), **AXES)
    assert "worse" not in render_comparison(found) + summary_line(found)
    assert found.frontiers[0].candidate[1].at_equal_x is None


def test_a_frontier_that_fell_is_not_blamed_on_the_point_that_improved(compare):
    old = "conc,intvty,tput\n1,100,100\n2,50,200\n4,60,500\n3,10,900\n"
    found = compare(old, old.replace("50,200", "52,220").replace("4,60,500\n", ""), **AXES, fail_under=-5)
    assert "worse" not in render_comparison(found)
    assert "though this point improved" in render_comparison(found)
    assert found.failures


@pytest.mark.parametrize("form", ["### {}", "**{}**", "{}:", "<details><summary>{}</summary>"])
def test_captions_tell_tables_apart_in_any_order(compare, form):
    old = markdown(form.format("TEP, before"), "1 | 90 | 100") + markdown(
        form.format("DEP, before"), "1 | 50 | 200"
    )
    new = markdown(form.format("DEP, after"), "1 | 50 | 100") + markdown(
        form.format("TEP, after"), "1 | 90 | 110"
    )
    found = compare(f"## Results\n\nWords.\n\n{old}More words.\n", new, **AXES)
    assert gains(found) == {("TEP, before", "1"): 10, ("DEP, before", "1"): -50}
    assert (len(found.frontiers), found.warnings) == (1, ())


@pytest.mark.parametrize("gap", [",", "\t"])
def test_captioned_tables_of_other_lengths_have_their_own_frontiers(compare, gap):
    text = "1k1k\nconc,intvty,tput\n1,90,500\n\n8k1k\ntput,Concurrency,intvty\n100,2,50\n".replace(",", gap)
    found = compare(text, text.replace("100", "120"), **AXES)
    assert gains(found) == {("1k1k", "1"): 0, ("8k1k", "2"): 20}
    assert [frontier.workload for frontier in found.frontiers] == [{"table": "1k1k"}, {"table": "8k1k"}]


def test_two_tables_are_set_against_one_frontier(compare):
    new = markdown("### TEP", "1 | 90 | 110") + markdown("### DEP", "1 | 50 | 220")
    (frontier,) = compare("conc,intvty,tput\n1,90,100\n2,50,200\n", new, **AXES).frontiers
    assert [point.at_equal_x.percent for point in frontier.candidate] == [10, 10]


def test_a_lone_table_is_paired_by_its_caption(compare):
    new = markdown("### TEP", "1 | 90 | 110") + markdown("### DEP", "1 | 50 | 220")
    assert gains(compare(markdown("### DEP", "1 | 50 | 200"), new)) == {("DEP", "1"): 10}


def test_captions_with_nothing_in_common_are_paired_in_order_with_a_warning(compare):
    old, new = (markdown(a, "1 | 9 | 10") + markdown(b, "1 | 5 | 20") for a, b in (("A", "B"), ("C", "D")))
    found = compare(old, new)
    assert (len(found.matched), [w.code for w in found.warnings]) == (2, ["paired-by-order"])


def test_a_table_of_accuracy_is_gated_and_one_of_settings_is_passed_over(compare):
    text = (
        markdown("### Set-up", "TP | 8", head="Setting | Value")
        + markdown("### Speed", "4 | 50 | 100")
        + markdown("### Evals", "4 | 95.0% ± 0.6%", head="conc | EM Strict")
        + markdown("### Files", "a.sh | 3", head="File | Lines")
    )
    (failure,) = compare(text, text.replace("95.0", "60.0"), fail_under=-5).failures
    assert failure.startswith("EM Strict")


def test_a_table_given_again_in_chinese_counts_once(compare):
    text = markdown("Results", "4 | 50 | 100") + markdown(
        "结果", "4 | 50 | 100", head="并发 | 交互性 | 吞吐量"
    )
    assert gains(compare(text, "conc,tput\n4,110\n")) == {("4",): 10}


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("并发数", "Concurrency"),
        ("每 GPU 总吞吐量（tok/s）", "Total tok/s/GPU"),
        ("单卡输出吞吐 (token/秒)", "output tput/GPU (tok/s)"),
        ("总 tok/s/GPU", "Total tok/s/GPU"),
        ("首 Token 延迟中位数（毫秒）", "Median TTFT (ms)"),
        ("TPOT 中位数 (ms)", "median TPOT (ms)"),
        ("平均端到端时延（秒）", "Mean E2E (s)"),
        ("交互性 (tok/s/用户)", "Interactivity (tok/s/user)"),
        ("结果 ID", "Result ID"),
        ("提升", "Change"),
    ],
)
def test_chinese_heads_mean_what_english_ones_do(chinese, english):
    one, other = read_header(chinese), read_header(english)
    assert (one.words, one.unit, one.role, one.better) == (other.words, other.unit, other.role, other.better)


def test_the_word_for_both_precision_and_accuracy_is_told_by_its_cells(compare):
    formats, scores = "精度,吞吐\nFP8,10\nFP4,20\n", "并发,精度\n4,0.9\n"
    assert compare(formats, formats).matched_on == ("精度",)
    assert compare(scores, scores.replace("0.9", "0.5"), fail_under=-5).failures
