"""What a branch's changelog must satisfy. Only what the branch did is judged, never history."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from difflib import get_close_matches

from relnotes.errors import InputError
from relnotes.features.perf.blocks import BOM, Block
from relnotes.features.perf.catalog import Catalog, covers, matching, scenarios_of
from relnotes.features.perf.describe import abridged
from relnotes.features.perf.divergence import diverge
from relnotes.features.perf.entries import PerfFinding
from relnotes.features.perf.impact import Impact
from relnotes.features.perf.layout import FIX, Problem, layout_problems
from relnotes.features.perf.links import PLACEHOLDER, Links, is_placeholder, number_in
from relnotes.features.perf.merge import conflict_line
from relnotes.features.perf.schema import DESCRIPTION, KEYS, LINK, SCENARIOS, FieldKinds, faults
from relnotes.features.perf.staleness import Facts
from relnotes.formats.titles import one_line
from relnotes.formats.yaml import load_yaml


@dataclass(frozen=True, slots=True)
class Rules:
    """What the text is judged against."""

    file: str
    catalog: Catalog
    impact: Impact
    links: Links
    extra_fields: FieldKinds
    number: int | None


def check(base: str, head: str, rules: Rules) -> list[PerfFinding]:
    if line := conflict_line(base, head):
        problem = Problem("conflict", line, "the file has conflict markers", "Run `relnotes perf resolve`.")
        return [PerfFinding(file=rules.file, **asdict(problem))]
    change = diverge(base, head)
    problems = list(layout_problems(base, head, change))
    for block in change.added:
        problems += [*_entry_problems(block, rules.extra_fields), *_keys(block, rules), *_link(block, rules)]
        problems += _stale_lines(block, rules)
    for revision in change.revisions:
        if (new := revision.new) and revision.kind == "relinked" and not rules.links.is_sound(new.link):
            message = f"the corrected link '{new.link}' is not a pull request of this repository"
            problems.append(
                Problem("link", new.line_of(LINK), message, f"Write {rules.links.example(None)}.")
            )
    findings = [PerfFinding(file=rules.file, **asdict(problem)) for problem in problems]
    findings.sort(key=lambda finding: finding.line)
    # An entry that cannot be read may well cover the configs.
    if all(block.document for block in change.added):
        findings += _coverage(change.added, rules, head.count("\n") or 1)
    return findings


def _entry_problems(block: Block, extra_fields: FieldKinds) -> Iterator[Problem]:
    try:
        load_yaml(block.readable, "")
    except InputError as error:
        remedy = "Indent fields by two spaces and items by four, name each field once, and quote the text."
        hint = error.hint if error.hint and "starts on line" not in error.hint else remedy
        yield Problem(
            "yaml", block.line + (error.line or 1) - 1, error.message.partition("; it was")[0], hint
        )
        return
    if not block.text.split("\n")[block.line_of() - block.line].lstrip(BOM).startswith(f"- {KEYS}:"):
        message = f"an entry must start with `- {KEYS}:`"
        yield Problem("schema", block.line_of(), message, "Put that field first, at the start of the line.")
    for fault in faults(block.values, extra_fields) if block.document else ():
        yield Problem("schema", block.line_of(*fault.path), fault.message, fault.remedy)


def unknown_key(key: str, catalog: Catalog, impact: Impact) -> tuple[str, str] | None:
    """What is wrong with a key and its remedy, if it matches no live config."""
    if key == PLACEHOLDER:
        return f"'{key}' stands in for a config key", "Name the configs that the change affects."
    if not catalog or matching(key, catalog):
        return None
    if key in impact.retired:
        return f"'{key}' is retired, so it cannot be run", f"Name it in the description, not in `{KEYS}`."
    near = get_close_matches(key, catalog, n=1)
    return f"'{key}' matches no config", f"Did you mean '{near[0]}'?" if near else "Use a live catalog's key."


def _keys(block: Block, rules: Rules) -> Iterator[Problem]:
    for index, key in enumerate(block.keys):
        if wrong := unknown_key(key, rules.catalog, rules.impact):
            yield Problem("unknown-key", block.line_of(KEYS, index), *wrong)
    keys = (key for pattern in block.keys for key in matching(pattern, rules.catalog))
    scenarios = [scenarios_of(rules.catalog[key].value) for key in keys]
    named = block.entry().fields.get(SCENARIOS)
    if isinstance(named, tuple) and scenarios and all(scenarios):
        known = sorted({name for each in scenarios for name in each})
        for index, name in enumerate(named):
            if name not in known:
                message = f"none of these configs has the scenario '{name}'"
                remedy = f"They have {abridged(known)}."
                yield Problem("unknown-scenario", block.line_of(SCENARIOS, index), message, remedy, "warning")


def _stale_lines(block: Block, rules: Rules) -> Iterator[Problem]:
    lines = block.entry().description
    facts = Facts(rules.impact, rules.catalog, block.keys)
    for index, text in enumerate(lines):
        line = block.line_of(DESCRIPTION, index)
        if facts.is_stale(text, lines):
            remedy = "Run `relnotes perf add`. If the line is yours and true, end it with a full stop."
            yield Problem("stale-entry", line, f"the diff no longer matches '{one_line(text)}'", remedy)
        elif fact := facts.outdated_image(text, lines):
            message = f"the {fact.name} now goes from {fact.old} to {fact.new}, which this line does not say"
            yield Problem("stale-entry", line, message, "Reword the line.", "warning")


def _link(block: Block, rules: Rules) -> Iterator[Problem]:
    link, line, number = block.link, block.line_of(LINK), rules.number
    remedy = f"Write {rules.links.example(number)}."
    if is_placeholder(link):
        remedy = f"{FIX} with `--pr {number or 'NUMBER'}` before merging."
        # A placeholder is for when there is no pull request yet.
        yield Problem(
            "placeholder", line, "the link is still a placeholder", remedy, "error" if number else "warning"
        )
    elif link and not rules.links.is_sound(link):
        yield Problem("link", line, f"'{link}' is not a link to a pull request of this repository", remedy)
    elif link and number and number_in(link) != number:
        yield Problem("link", line, f"the link is to #{number_in(link)}, and this is #{number}", remedy)


def _unrun_scenarios(added: tuple[Block, ...], rules: Rules) -> Iterator[PerfFinding]:
    for key in rules.impact.keys:
        blocks = [block for block in added if covers(block.keys, key)]
        named = [block.values.get(SCENARIOS) for block in blocks]
        if blocks and all(isinstance(each, list) for each in named):
            run = [name for each in named for name in each or ()]
            if unrun := [name for name in rules.impact.scenarios(key, rules.catalog) if name not in run]:
                yield PerfFinding(
                    code="unrun-scenario",
                    file=rules.file,
                    line=blocks[-1].line_of(SCENARIOS),
                    message=f"'{key}' changed in {abridged(unrun)}, which `{SCENARIOS}` leaves out",
                    remedy="Add it, unless it is not meant to run.",
                    severity="warning",
                )


def _coverage(added: tuple[Block, ...], rules: Rules, last_line: int) -> Iterator[PerfFinding]:
    impact = rules.impact
    edited = {change.key for change in impact.changes}
    for key in impact.uncovered(key for block in added for key in block.keys):
        config = rules.catalog.get(key)
        how = (
            "" if key in edited else f" (through {abridged([use.file.path for use in impact.files[key]], 2)})"
        )
        yield PerfFinding(
            code="uncovered",
            file=config.file if config else rules.file,
            line=config.line if config else last_line,
            message=f"'{key}' changed{how}, and no new entry covers it",
            remedy="Run `relnotes perf add`.",
        )
    listed = [key for block in added for key in block.keys]
    for path, likely in impact.unclaimed_scripts(listed).items():
        yield PerfFinding(
            code="likely-key",
            file=path,
            line=1,
            message=f"this script changed, and no new entry covers {abridged(likely, 3)}, which it is named like",
            remedy=f"If it runs there, run `relnotes perf add --key {likely[0]}`.",
            severity="warning",
        )
    yield from _unrun_scenarios(added, rules)
    unsaid = [key for key in impact.retired if not any(_mentions(block, key) for block in added)]
    if added and unsaid:
        yield PerfFinding(
            code="retired-unsaid",
            file=rules.file,
            line=added[-1].line_of(DESCRIPTION),
            message=f"no new entry says that {abridged(unsaid)} was retired",
            remedy="Run `relnotes perf add`, or say so in the description.",
            severity="warning",
        )


def _mentions(block: Block, key: str) -> bool:
    """Whether it has the key itself, and not only a longer one, as after renaming `a-fp8` to `a-fp8-mtp`."""
    return bool(re.search(rf"(?<![\w.-]){re.escape(key)}(?![.-]?\w)", block.text))
