import json
import sys

import pytest

from relnotes.errors import InputError
from relnotes.features.perf.compare.compare import measured_line
from relnotes.features.perf.compare.report import render_comparison

OLD = "conc,tput,TPOT (ms)\n1,100,10\n2,1000,20\n4,1500,40\n"
NEW = "conc,tput,TPOT (ms)\n1,110,10\n2,1200,25\n"
AXES = ("--x", "interactivity", "--y", "tput")


@pytest.fixture
def perf_compare(run, files, tmp_path):
    files(OLD, NEW)
    return lambda *options: run(
        "perf", "compare", "baseline", "candidate", "-C", tmp_path, "--offline", *options
    )


def test_markdown(perf_compare):
    result = perf_compare()
    assert result.exit_code == 0
    assert result.stdout == (
        "Baseline → candidate at 2 points, matched on conc. ↑ higher is better, ↓ lower is better.\n\n"
        "| conc | tput ↑ | TPOT (ms) ↓ |\n"
        "| --- | ---: | ---: |\n"
        "| 1 | 100 → 110 (+10.0%) | 10 → 10 (+0.0%) |\n"
        "| 2 | 1,000 → 1,200 (+20.0%) | 20 → 25 (**+25.0%** worse) |\n\n"
        "### Only in the baseline (1 unmatched point)\n\n"
        "| conc | tput ↑ | TPOT (ms) ↓ |\n"
        "| --- | ---: | ---: |\n"
        "| 4 | 1,500 | 40 |\n"
    )


def test_the_frontier_in_markdown(perf_compare):
    output = perf_compare(*AXES).stdout
    assert "| 2 | 40 | 1,200 | 1,200 | +0.0% |" in output
    assert "| 4 | 25 | 1,500 | outside its range | **not covered** |" in output


def test_json(perf_compare):
    document = json.loads(perf_compare("--format", "json", "--metric", "tpot").stdout)
    assert document["matched"][1]["deltas"] == {
        "TPOT (ms)": {"baseline": 20, "candidate": 25, "percent": 25, "gain": -25, "verdict": "worse"}
    }


def test_a_failed_gate_still_prints_the_report(perf_compare):
    result = perf_compare("--fail-under", "-5%")
    assert result.exit_code == 1
    assert "+10.0%" in result.stdout
    assert "TPOT (ms) at conc 2: 20 → 25 (+25.0%)" in result.stderr
    assert perf_compare("--fail-under", "-5", "--metric", "tput").exit_code == 0


@pytest.mark.parametrize(
    "options", [("--fail-under", "nan"), ("--unit", "ms"), ("--plot", "a.png"), (*AXES, "--plot", "a.txt")]
)
def test_bad_usage(perf_compare, options):
    assert perf_compare(*options).exit_code == 2


def test_the_plot_has_both_frontiers_and_is_repeatable(perf_compare, tmp_path):
    for options in (["a.svg"], ["b.svg"], ["c.svg", "--dry-run"]):
        assert perf_compare(*AXES, "--plot", *options).exit_code == 0
    image = (tmp_path / "a.svg").read_text()
    assert "Baseline frontier" in image
    assert "Candidate frontier" in image
    assert image == (tmp_path / "b.svg").read_text()
    assert not (tmp_path / "c.svg").exists()


def test_the_plot_names_its_extra(perf_compare, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "relnotes[plot]" in perf_compare(*AXES, "--plot", "a.png").stderr


def test_cells_stay_text(compare):
    text = json.dumps([{"topology": "a|b <i> @kim", "tput": 1}])
    assert "| a\\|b \\<i\\> `@kim` |" in render_comparison(compare(text, text))


def test_the_measured_line(files):
    assert measured_line(*files(OLD, NEW)) == (
        "Measured against the baseline: at 2 matched points, tput +10.0% to +20.0%; "
        "TPOT (ms) +0.0% to +25.0% (worse at 1 of 2, namely conc 2); 1 point removed"
    )
    line = measured_line(*files(OLD, NEW), x="intvty", y="tput")
    assert "tput +0.0% to +10.0% at equal interactivity" in line
    assert "TPOT (ms) +0.0% to +25.0% (worse" in line
    assert "1 point removed (1 not covered by the new frontier)" in line


def test_no_regression_hides_among_many_metrics(files, compare):
    old = {"conc": 1} | {f"p{rank}_ttft": 10 for rank in range(90, 100)}
    runs = json.dumps(old), json.dumps(old | {"p99_ttft": 15})
    assert "other regressions, each at its worst: p99_ttft +50.0%" in measured_line(*files(*runs))
    assert "p99_ttft (+50.0%)" in render_comparison(compare(*runs))


def test_no_line_is_written_without_a_measurement(files):
    with pytest.raises(InputError, match="nothing to compare"):
        measured_line(*files(OLD, "conc,tput\n8,5\n"))
