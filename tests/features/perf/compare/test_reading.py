import json
import random

import pytest

from relnotes.errors import InputError
from relnotes.features.perf.compare.compare import compare_benchmarks
from relnotes.features.perf.compare.report import render_comparison

CLEAN = "conc,tput (tok/s),TTFT (s)\n8,950.5,0.25\n1024,12345.5,1.125\n"
ROWS = [{"conc": 8, "tput": 950.5, "ttft_s": 0.25}, {"conc": 1024, "tput": 12345.5, "ttft_s": 1.125}]
SPELLINGS = {
    "bom and crlf": b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "windows-1252": "conc;tput;TTFT (µs)\n8;950,5;250000\n1024;12345,5;1125000\n".encode("cp1252"),
    "windows-1252 swiss": "conc;tput;TTFT (s)\n8;950.5;0.25\n1’024;12’345.5;1.125\n".encode("cp1252"),
    "title": f"Nightly run, 3 March\nRun,4711\n\n{CLEAN}\n,,\n",
    "total and footnote": f"{CLEAN}Average,6648,0.7\nMeasured on the spare rack\n",
    "repeated header": CLEAN.replace("1024", "conc,tput (tok/s),TTFT (s)\n1024"),
    "quoted thousands": 'conc,tput,TTFT (s)\n8,950.5,0.25\n"1,024","12,345.5",1.125\n',
    "decimal commas": "sep=;\nconc;tput;TTFT (s)\n8;950,5;0,25\n1.024;12.345,5;1,125\n",
    "spaced thousands": "conc\ttput\tTTFT (s)\n8\t950,5\t0,25\n1\u202f024\t12\xa0345,5\t1,125\n",
    "swiss": "conc;tput;TTFT (s)\n8;950.5;0.25\n1'024;12’345.5;1.125\n",
    "milliseconds": "Concurrency,Throughput,TTFT [ms]\n8.0,950.5,250\n1024.0,1.23455e4,1125\n",
    "units in cells": "conc,tput,TTFT\n8,950.5 tok/s,250ms\n1024,12.3455k,1.125 s ± 0.2\n",
    "units in a row": "conc,tput,TTFT\n,tok/s,ms\n8,950.5,250\n1024,12345.5,1125\n",
    "row numbers": ",conc,tput,ttft_s\n0,1024,12345.5,1.125\n1,8,950.5,0.25\n",
    "markdown": "## Results\n\nAs measured, twice:\n\n| **conc** | tput | TTFT<br>(s) |\n|:--|--:|--:|\n"
    "| `8` | **950.5** | 0.25 |\n| [1,024](https://example.com) | 12,345.5 (+3%) | _1.125_ |\n\nThanks!\n",
    "markdown with no edges": "conc | tput | TTFT (s)\n--- | --- | ---\n8 | 950.5 | 0.25\n1024 | 12345.5 | 1.125\n",
    "terminal": "\x1b[1mconc  tput     TTFT (s)\x1b[0m\n----  ----  ----\n8     950.5    0.25\n1024  12345.5  1.125\n",
    "json": json.dumps(ROWS, indent=2),
    "json in a fence": f"```json\n{json.dumps(ROWS)}\n```\n",
    "json lines": "\n\n".join(map(json.dumps, ROWS)),
    "json wrapped": json.dumps({"date": "2026-03-03", "results": ROWS}),
    "json by name": json.dumps({"low": ROWS[0], "high": ROWS[1]}),
    "json columns": json.dumps({key: [row[key] for row in ROWS] for key in ROWS[0]}),
    "json split": json.dumps({"columns": list(ROWS[0]), "data": [list(row.values()) for row in ROWS]}),
    "json text": json.dumps([{key: f"{value:,}" for key, value in row.items()} for row in ROWS]),
    "json nested": json.dumps(
        [{"config": {"conc": row["conc"]}, "metrics": row | {"conc": None}} for row in ROWS]
    ).replace('"conc": null, ', ""),
}


def values(comparison):
    return [[delta.candidate for delta in point.deltas.values()] for point in comparison.matched]


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_values(compare, name):
    comparison = compare(CLEAN, SPELLINGS[name])
    assert values(comparison) == [[950.5, 0.25], [12345.5, 1.125]]
    assert not comparison.added


def test_excels_own_signs_are_read(compare):
    table = "conc,cost (€)\n8,5\n16,7\n".encode("cp1252")
    assert "cost (€)" in render_comparison(compare(table, table))


def test_a_folder_has_a_file_for_each_point(tmp_path):
    (tmp_path / "old.csv").write_text(CLEAN)
    (tmp_path / "run").mkdir()
    for row in ROWS:
        (tmp_path / "run" / f"{row['conc']}.json").write_text(json.dumps(row))
    assert values(compare_benchmarks(tmp_path / "old.csv", tmp_path / "run")) == [
        [950.5, 0.25],
        [12345.5, 1.125],
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("conc\ttput\n1\t1,234\n2\t1,011,514\n", [1234, 1011514]),
        ("conc\ttput\n1\t1,234\n2\t987\n", [1234, 987]),
        ("conc\ttput\n1\t1,234\n2\t0,987\n", [1.234, 0.987]),
        ("conc\ttput\n1\t1.234\n2\t2.468\n", [1.234, 2.468]),
        ('conc,tput\n1,"1,234"\n2,"2,468"\n', [1234, 2468]),
        ("conc;tput;ttft\n1;1.234;0,5\n2;2.468;0,7\n", [1234, 2468]),
        ("conc|tput|ttft\n1|1,234|0.5\n2|2,468|0.7\n", [1234, 2468]),
    ],
)
def test_neighbours_settle_the_decimal_mark(compare, text, expected):
    assert [row[0] for row in values(compare(text, text))] == expected


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [
        ("conc;tput\n1;1,234\n", 1234, 1.234),
        ("conc;tput\n1;1.234\n", 1.234, 1234),
        ("conc\ttput\n1\t1.234\n2\t987\n", 1.234, 1234),
    ],
)
def test_an_ambiguous_number_stops_until_the_option_settles_it(compare, text, point, comma):
    with pytest.raises(InputError, match=r"(?s)baseline:2: '1.234' under 'tput' could be.*--decimal"):
        compare(text, text)
    assert values(compare(text, text, decimal="point"))[0] == [point]
    assert values(compare(text, text, decimal="comma"))[0] == [comma]


def test_a_point_is_questioned_when_the_other_file_is_a_thousand_times_larger(compare):
    with pytest.raises(InputError, match="--decimal"):
        compare("conc\ttput\n1\t1200\n", "conc\ttput\n1\t1.234\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("[]", "no results"),
        ("conc,tput\n", "no header with rows of numbers"),
        (b"PK\x03\x04", "workbook"),
        ("conc,tput\n8,1,234.5\n", "candidate:2: the row has 3 cells"),
        ("conc,tput\n8,5\n16,12..5\n", "candidate:3: '12..5' under 'tput' is not a number"),
        ('conc,tput\n4,1\n8,"5\n16,6\n', "candidate:3: .* a quote is not closed"),
        ("conc,tput,tput\n8,1,2\n", "two columns are named 'tput'"),
        ('{"conc": 8, "tput": 1}\n{"conc": 9,', "candidate:2: not valid JSON"),
        ('[\n{"conc": 8, "tput": 1},\n{"conc": 9, "tput": "12 apples"}]', "candidate:3: '12 apples'"),
        ('{"conc": 8, "tput": 1, "tput": 2}', "'tput' has two values"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_bad_input_names_its_cause(compare, text, message):
    with pytest.raises(InputError, match=message):
        compare(CLEAN, text)


def test_damaged_files_give_a_result_or_an_input_error(compare):
    chance = random.Random(7)
    samples = [text for text in SPELLINGS.values() if isinstance(text, str)]
    outcomes = set()
    for _ in range(300):
        text = list(chance.choice(samples))
        for _ in range(chance.randint(1, 4)):
            text[chance.randrange(len(text))] = chance.choice(["", "e999", *',;|\t\n"{}[]0.-%\0'])
        try:
            outcomes.add(
                bool(render_comparison(compare(CLEAN, "".join(text), x="ttft", y="tput", fail_under=0)))
            )
        except InputError:
            outcomes.add(False)
    assert outcomes == {True, False}
