"""Comparing the settings, options and environment variables of two snapshots."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from relnotes.features.api.facts import Finding, Key, Place
from relnotes.features.api.manual import Manual
from relnotes.features.api.records import Surface
from relnotes.features.api.snapshot import Snapshot

Uses = list[tuple[str, Key]]
"""Each with its file."""

_QUOTED = re.compile(rb"""["']([\w.-]+)(?=["'/=])""")
_OTHERS_VARIABLES = re.compile(
    r"LC_\w+|HOME|PATH|USER|SHELL|TERM|PWD|LANG|TMPDIR|CI|(?:LOCAL_)?RANK|WORLD_SIZE|\w+_PROXY"
)


class _Side:
    def __init__(self, snapshot: Snapshot, changed: Sequence[str]) -> None:
        self.snapshot = snapshot
        self.keys: dict[tuple[Surface, str], Uses] = defaultdict(list)
        self._read: set[str] = set()
        for module in changed:
            self._add(module)

    def _add(self, module: str) -> None:
        if module not in self._read and (facts := self.snapshot.facts(module)):
            for key in facts.keys:
                self.keys[key.surface, key.name].append((self.snapshot.modules[module], key))
        self._read.add(module)

    def uses(self, surface: Surface, name: str) -> Uses:
        """In any file: one that did not change is read if it has the word."""
        word = name.encode()
        if not self.keys.get((surface, name)):
            for module in self.snapshot.modules:
                if module not in self._read and word in (text := self.snapshot.text(module)):
                    if re.search(rb"""["']%s["']|\s%s\s*[:=]""" % (re.escape(word), re.escape(word)), text):
                        self._add(module)
                    if self.keys.get((surface, name)):
                        break
        return self.keys.get((surface, name), [])

    def may_hide(self, name: str) -> bool:
        """Whether a file that cannot be read may have it."""
        unread = (self.snapshot.module_at[path] for path in self.snapshot.unreadable)
        return any(name.encode() in (self.snapshot.text(module) or name.encode()) for module in unread)

    @cached_property
    def quoted(self) -> set[bytes]:
        return {
            word for module in self.snapshot.modules for word in _QUOTED.findall(self.snapshot.text(module))
        }


def compare_keys(
    old: Snapshot, new: Snapshot, changed: Sequence[str], manuals: tuple[Manual, Manual]
) -> Iterator[Finding]:
    before, after = _Side(old, changed), _Side(new, changed)
    prefixes = tuple(
        {f"{module.split('.')[0].strip('_').upper()}_" for module in (*old.modules, *new.modules)}
    )
    for surface, name in sorted({*before.keys, *after.keys}):
        was, now = before.uses(surface, name), after.uses(surface, name)
        if surface == "environment" and _OTHERS_VARIABLES.fullmatch(name.upper()):
            continue
        owners = sorted({key.owner for _, key in was or now if key.owner})
        full_name = f"{owners[0]}.{name}" if len(owners) == 1 else name
        place = Place(tuple(dict.fromkeys(file for file, _ in (*was, *now))), (name,))
        for finding in _differences(Finding(full_name, surface, "removed", place), was, now, before, after):
            manual = manuals[finding.kind == "added"]
            if finding.kind == "removed" and finding.certain and not now and manuals[1].uses_key(name):
                finding = finding._replace(certain=False, detail="an example still has it")
            is_own = surface == "environment" and name.startswith(prefixes)
            is_declared = is_own or finding.kind == "deprecated" or "deprecated" in _states(was)
            if is_declared or not manual.exists or manual.names_key(name):
                yield finding
            else:
                yield finding._replace(internal=True)


def _differences(finding: Finding, was: Uses, now: Uses, before: _Side, after: _Side) -> Iterator[Finding]:
    name = finding.place.path[0]
    old_states, new_states = _states(was), _states(now)
    if not was:
        if new_states == {"live"} and not before.may_hide(name) and name.encode() not in before.quoted:
            yield finding._replace(kind="added")
    elif "refused" in old_states:
        return
    elif "refused" in new_states:
        yield finding
    elif not now:
        if not after.may_hide(name):
            is_named = name.encode() in after.quoted
            yield finding._replace(
                certain=not is_named, detail="the code still has its name" if is_named else None
            )
    elif "deprecated" in new_states - old_states:
        yield finding._replace(kind="deprecated")
    else:
        old, new = ({key.default for _, key in uses} - {None} for uses in (was, now))
        if len(old) == len(new) == 1 and old != new:
            yield finding._replace(
                kind="changed", certain=False, detail=f"defaults to `{new.pop()}`, not `{old.pop()}`"
            )
        yield from _lost_fields(finding, was, now, after)


def _lost_fields(finding: Finding, was: Uses, now: Uses, after: _Side) -> Iterator[Finding]:
    """A class lost the field, though another has one of that name."""
    modules = after.snapshot.module_at
    kept = {key.owner for _, key in now}
    for file, key in was:
        if key.owner and key.owner not in kept and file in modules:
            owner = after.snapshot.find(f"{modules[file]}.{key.owner}")
            if owner and owner.path and after.snapshot.member(owner, key.name) is None:
                yield finding._replace(
                    name=f"{key.owner}.{key.name}",
                    place=Place((file,), (key.name,)),
                    certain=False,
                    detail="the name is still a setting elsewhere",
                )


def _states(uses: Uses) -> set[str]:
    return {key.state for _, key in uses}
