"""What is wrong with the pins of one commit: drift between the places that state one, and broken rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches

from relnotes.features.pins.declared import (
    Resolved,
    describe_columns,
    describe_source,
    problem,
    unreadable,
)
from relnotes.features.pins.files import Snapshot, UnreadableError
from relnotes.features.pins.occurrences import plain_name
from relnotes.features.pins.readings import Reading
from relnotes.features.pins.report_records import PinProblem
from relnotes.features.pins.rows import merge_occurrences
from relnotes.features.pins.settings import Condition, Coupling
from relnotes.features.pins.versions import comparable, leading_version, same_version
from relnotes.model.diagnostic import Diagnostic
from relnotes.project.settings import Settings


def rules_name_found_pins(settings: Settings) -> bool:
    """Whether a `requires` rule names an undeclared pin. Only then does a check have to read every manifest."""
    named = {plain_name(side.pin) for rule in settings.requires for side in (rule.when, rule.then) if side}
    return not named <= {plain_name(pin.name) for pin in settings.pins}


def find_problems(snapshot: Snapshot, declared: Sequence[Resolved]) -> list[PinProblem]:
    project = snapshot.reader.project
    problems = [problem for resolved in declared for problem in _check_pin(resolved, snapshot)]
    known: dict[str, list[Reading]] = defaultdict(list)
    for resolved in declared:
        known[plain_name(resolved.pin.name)] += [first for first, *_ in resolved.by_columns.values()]
    if rules_name_found_pins(project.settings):
        known = _found(snapshot) | known
    for rule in project.settings.requires:
        for finding in _check_coupling(rule, known):
            if isinstance(finding, PinProblem):
                problems.append(finding)
            else:
                project.warn_all([finding])
    return list(dict.fromkeys(problems))


def _found(snapshot: Snapshot) -> dict[str, list[Reading]]:
    """By name: the pins that ship, or where none does, those of the tests."""
    found: dict[bool, dict[str, list[Reading]]] = {True: defaultdict(list), False: defaultdict(list)}
    for row in merge_occurrences(snapshot.found()):
        found[row.pin.folded][plain_name(row.pin.name)].append(
            Reading(row.pin.new or "", row.pin.locations[0])
        )
    return {**found[True], **found[False]}


def _check_pin(resolved: Resolved, snapshot: Snapshot) -> Iterator[PinProblem]:
    pin = resolved.pin
    if resolved.problem:
        yield resolved.problem
        return
    firsts = []
    for first, *others in resolved.by_columns.values():
        firsts.append(first)
        yield from (_drift(pin.name, first, other) for other in others if not _agree(first, other))
    for mirror in pin.mirrors:
        try:
            copies = snapshot.read(mirror)
        except UnreadableError as error:
            yield unreadable(pin, error)
            continue
        if not copies:
            message = f"the mirror of {pin.name} was not found in {describe_source(mirror)}"
            yield problem("pin-not-found", pin.name, message)
        for copy in copies:
            # A mirror that captures no column may state any of the rows.
            rows = [r for r in firsts if all(r.columns.get(k, v) == v for k, v in copy.columns.items())]
            if not any(_agree(row, copy) for row in rows):
                yield _drift(pin.name, (rows or firsts)[0], copy)


def _check_coupling(
    rule: Coupling, known: Mapping[str, Sequence[Reading]]
) -> Iterator[PinProblem | Diagnostic]:
    """`known` is by plain name. A pin with no readings there has a problem of its own already."""
    for condition in filter(None, (rule.when, rule.then)):
        if plain_name(condition.pin) not in known:
            message = f"a `requires` rule names {condition.pin}, which is neither declared nor found"
            yield problem("pin-not-found", condition.pin, f"{message}. {suggest_pin(condition.pin, known)}")
            return
    cause, cause_text = None, ""
    if rule.when:
        verdicts = [(reading, _holds(rule.when, reading)) for reading in known[plain_name(rule.when.pin)]]
        yield from (_uncertain(rule.when, reading) for reading, holds in verdicts if holds is None)
        cause = next((reading for reading, holds in verdicts if holds), None)
        if cause is None:
            return
        cause_text = f" while {_state(rule.when.pin, cause)}"
    for reading in known[plain_name(rule.then.pin)]:
        holds = _holds(rule.then, reading)
        if holds is None:
            yield _uncertain(rule.then, reading)
        elif not holds:
            because = f", because {' '.join(rule.because.split())}" if rule.because else ""
            message = f"{_state(rule.then.pin, reading)}, but must be {rule.then.test}{cause_text}{because}"
            yield problem(
                "pin-requires", rule.then.pin, message, [reading.location, cause.location if cause else None]
            )


def suggest_pin(name: str, known: Iterable[str]) -> str:
    """There may be thousands of names, so they are never listed."""
    near = get_close_matches(plain_name(name), sorted(known), n=1)
    return f"Did you mean '{near[0]}'?" if near else "`relnotes pins show` lists the names."


def _holds(condition: Condition, reading: Reading) -> bool | None:
    """None where it cannot be told."""
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    exact = condition.exact
    if exact and same_version(exact[0], reading.version):
        return exact[1]
    test = condition.test if condition.test[0] in "<>=!~" else f"=={condition.test}"
    try:
        specifiers = SpecifierSet(test)
    except InvalidSpecifier:
        # The rule names a tag or a commit, and the pin is another.
        return not exact[1] if exact else None
    version = comparable(reading.version) or comparable(leading_version(reading.version) or "")
    return None if version is None else specifiers.contains(version, prereleases=True)


def _agree(one: Reading, other: Reading) -> bool:
    return same_version(one.version, other.version)


def _drift(name: str, source: Reading, copy: Reading) -> PinProblem:
    message = f"{_state(name, source)}, but {copy.version} in {copy.location}"
    if copy.columns and copy.columns != source.columns:
        message += f" ({describe_columns(copy.columns)})"
    return problem("pin-drift", name, message, [source.location, copy.location])


def _uncertain(condition: Condition, reading: Reading) -> Diagnostic:
    message = f"{_state(condition.pin, reading)}, which cannot be compared with {condition.test}"
    return Diagnostic("pin-not-comparable", f"{message}; its `requires` rule was not checked")


def _state(name: str, reading: Reading) -> str:
    columns = f" ({describe_columns(reading.columns)})" if reading.columns else ""
    return f"{name}{columns} is {reading.version} in {reading.location or 'config.yaml'}"
