"""Check that `draft` finds known pin changes in real releases."""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path

from common import find_clone, read_rows

import relnotes
from relnotes.features.pins.reports import check_pins

# The one file that no extractor knows.
MANIFEST = {"file": "requirements/manifest.json", "key": ["vcs-dependencies", "{Package}", "ref"]}
DRIFT = {
    "name": "SGLang",
    "sources": [
        {
            "file": "configs/nvidia-master.yaml",
            "key": ["dsr1-fp8-h100-dynamo-sglang", "image"],
            "pattern": "sglang:v(?P<version>[^-]+)",
        }
    ],
    "mirrors": [{"file": "runners/launch_h100-dgxc-slurm.sh", "pattern": "sglang_v(?P<version>[^-]+)"}],
}
# The data gives each side as its file has it.
WRITTEN = re.compile(r'(?:ARG )?(?P<name>[\w.-]+) ?(?:= ?"|==|(?=[<>]))(?P<version>[^"]+)"?')
NAMES = {"requires-python": "Python", "channel": "Rust toolchain"}


def is_change(pin, row: dict) -> bool:
    if not pin.changed or row["file"] not in {place.file for place in pin.locations}:
        return False
    if row["file"] == MANIFEST["file"]:
        return (pin.old or "").startswith(row["old"]) and (pin.new or "").startswith(row["new"])
    old, new = (WRITTEN.fullmatch(row[side] or "") for side in ("old", "new"))
    versions = [side and side["version"].replace(" ", "") for side in (old, new)]
    return [pin.name, pin.old, pin.new] == [NAMES.get(new["name"], new["name"]), *versions]


def with_settings(settings: dict, work):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.yaml").write_text(json.dumps(settings), encoding="utf-8")
        return work(folder)


def draft(clone: Path, row: dict, settings: dict) -> relnotes.Release:
    return with_settings(
        settings,
        lambda config: relnotes.draft(
            row["tag"], from_ref=row["previous"], repo=clone, config=config, offline=True
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="pins.jsonl")
    parser.add_argument(
        "clones", type=Path, help="a folder of full clones, SemiAnalysisAI/InferenceX among them"
    )
    arguments = parser.parse_args()
    rows = read_rows(arguments.data)
    found = 0
    for row in rows:
        clone = find_clone(arguments.clones, row["repo"])
        declared = (
            {"pins": [{"name": "manifest", "sources": [MANIFEST]}]} if row["file"] == MANIFEST["file"] else {}
        )
        release = draft(clone, row, declared)
        pin = next((pin for pin in release.pins if is_change(pin, row)), None)
        found += pin is not None
        verdict = f"{'folded' if pin.folded else 'shown '} {list(pin.numbers)}" if pin else "MISSED"
        print(f"{row['repo']:23} {row['tag']:13} {row['new'][:30]:30} {verdict}")
    print(f"{found} of {len(rows)} found")

    clone = find_clone(arguments.clones, "SemiAnalysisAI/InferenceX")
    check = with_settings(
        {"pins": [DRIFT]}, lambda config: check_pins("HEAD", repo=clone, config=config, offline=True)
    )
    drift = [
        problem.message
        for problem in check.problems
        if problem.pin == DRIFT["name"] and problem.code == "pin-drift"
    ]
    print("\n".join(drift) or "MISSED the drift in InferenceX")
    sys.exit(found < len(rows) or not drift)


if __name__ == "__main__":
    main()
