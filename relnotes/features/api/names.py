"""Comparing the Python names of two snapshots."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from relnotes.features.api.definitions import DefinitionComparison, whole_sign
from relnotes.features.api.facts import Facts, Finding, Place
from relnotes.features.api.layout import is_public
from relnotes.features.api.manual import Manual
from relnotes.features.api.snapshot import UNKNOWN, Found, Snapshot, is_offered

_NO_API = ("logger", "log", "main")


class NameComparison:
    def __init__(
        self, old: Snapshot, new: Snapshot, changed: Sequence[str], manuals: tuple[Manual, Manual]
    ) -> None:
        self._old, self._new, self._changed = old, new, changed
        self._manuals = dict(zip((old, new), manuals, strict=True))
        self._definitions = DefinitionComparison(old, new, changed)

    def findings(self) -> Iterator[Finding]:
        for module in self._changed:
            yield from self._of_module(module)
        for was, modules in self._touched(self._old, self._new):
            yield from self._of_name(was, modules)
        for now, modules in self._touched(self._new, self._old):
            yield from self._addition(now, modules)

    def _touched(self, one: Snapshot, other: Snapshot) -> list[tuple[Found, list[str]]]:
        """Each definition of `one` that `other` has differently, with the modules where it differs."""
        touched: dict[str, tuple[Found, list[str]]] = {}
        for module in self._changed:
            facts, others = one.facts(module), other.facts(module)
            if not facts or (module in other.modules and not others):
                continue
            names = [
                name
                for name, own in facts.module.members.items()
                if is_public(name) and (own.kind != "import" or name in (facts.exports or ()))
                if not others or _as_offered(facts, name) != _as_offered(others, name)
            ]
            for star in facts.stars if is_public(module) else ():
                if not others or star not in others.stars:
                    names += one.starred_names(star)
            for name in names:
                found = one.find(f"{module}.{name}")
                later = others.module.members.get(name) if others else None
                # Another package's name is this one's too, if it exports it or troubles to deprecate it.
                is_own = name in (facts.exports or ()) or (later and later.kind == "served" and later.signs)
                if found is UNKNOWN and is_own and name in facts.module.members:
                    found = Found(module, (name,), facts.module.members[name])
                if found and len(found.path) == 1:
                    touched.setdefault(found.name, (found, []))[1].append(module)
        return list(touched.values())

    def _of_module(self, module: str) -> Iterator[Finding]:
        was, now = self._old.facts(module), self._new.facts(module)
        place, parent = self._place([module], ()), module.rpartition(".")[0]
        if not is_public(module):
            return
        if was and now:
            if (sign := whole_sign(self._new.signs(now.module))) and not self._old.signs(was.module):
                yield Finding(
                    module, "python", "deprecated", place, certain=sign.certain, replacement=sign.replacement
                )
        elif was and not self._new.has_module(module) and not (parent and self._is_gone(parent)):
            # Its package may still have the name, but `import` needs the file.
            if not (self._is_gone(module) or whole_sign(self._old.signs(was.module))):
                return
            was_warned_of = any(
                whole_sign(self._old.signs(each)) for each in (was.module, *was.module.members.values())
            )
            is_known = was_warned_of or self._is_known_module(self._old, module)
            moved = self._moved_module(module)
            yield Finding(module, "python", "removed", place, internal=not is_known, replacement=moved)
        elif now and not self._old.has_module(module) and (not parent or self._old.has_module(parent)):
            is_known = self._is_known_module(self._new, module)
            yield Finding(module, "python", "added", place, internal=not is_known)

    def _is_known_module(self, side: Snapshot, module: str) -> bool:
        return "." not in module or not self._manuals[side].exists or self._manuals[side].names_object(module)

    def _is_gone(self, module: str) -> bool:
        return not self._new.has_module(module) and ("." not in module or self._new.find(module) is None)

    def _moved_module(self, module: str) -> str | None:
        oid = self._old.oid(module)
        same = [each for each in self._changed if self._new.oid(each) == oid and is_public(each)]
        return same[0] if len(same) == 1 and self._new.text(same[0]).strip() else None

    def _of_name(self, was: Found, modules: list[str]) -> Iterator[Finding]:
        old, new = self._old, self._new
        names = old.public_names(was)
        now = {
            name: None if self._is_gone(name.split(".")[0]) else new.find(name)
            for name in names or [was.name]
        }
        place = self._place([was.module, *modules], was.path)
        was_deprecated = whole_sign(old.signs(was.definition))
        is_known = bool(was_deprecated and was_deprecated.certain) or self._is_declared(old, was, names)
        first = next(iter(now))
        if now[first] is UNKNOWN and new.find(was.name) is None and not new.mentions(was.path[0]):
            now[first] = None
        elif now[first] is UNKNOWN:
            now[first] = next((found for found in now.values() if found and found is not UNKNOWN), UNKNOWN)
        # A name that moved, and is still offered by its shortest name, is no loss.
        if now[first] is None:
            module = first.rpartition(".")[0]
            goes_with_module = self._is_gone(module) and not was_deprecated and not _is_exported(old, was)
            was_offered = (names or was_deprecated) and was.path[0] not in _NO_API
            if was_offered and not goes_with_module and not was.definition.refuses:
                kept = next((name for name, found in now.items() if found), None)
                advised = was_deprecated.replacement if was_deprecated else None
                is_plain = was.definition.kind in ("attribute", "served") and not was_deprecated
                yield Finding(first, "python", "removed", place)._replace(
                    certain=not (is_plain and not _is_exported(old, was) and names == [was.name]),
                    internal=not is_known,
                    replacement=kept or self._moved.get(was.path[0]) or advised,
                )
        elif (found := now[first]) and found is not UNKNOWN:
            place = self._place([was.module, *modules, found.module], was.path)
            for finding in self._definitions.findings(first, was, found, place):
                if is_known or not finding.internal:
                    yield finding._replace(internal=False)
                elif names and finding.kind != "added":
                    yield finding

    def _addition(self, now: Found, modules: list[str]) -> Iterator[Finding]:
        if self._old.find(now.name) not in (None, UNKNOWN) and modules == [now.module]:
            return
        names = self._new.public_names(now)
        if not names or self._new.signs(now.definition) or now.path[0] in _NO_API:
            return
        module = names[0].rpartition(".")[0]
        if self._old.has_module(module) and self._old.find(names[0]) is None:
            is_known = self._is_declared(self._new, now, names)
            if is_known or now.definition.kind in ("class", "function"):
                place = self._place([now.module, *modules], now.path)
                yield Finding(names[0], "python", "added", place, internal=not is_known)

    def _is_declared(self, side: Snapshot, found: Found, names: list[str]) -> bool:
        """Whether users were given to think that they may rely on it."""
        if not names:
            return False
        facts = side.facts(found.module)
        if names != [found.name] or _is_exported(side, found):
            return self._is_for_users(side, names)
        if self._manuals[side].names_object(found.name):
            return True
        return bool(facts and facts.exports is None) and (
            "." not in found.module or not self._manuals[side].exists
        )

    def _is_for_users(self, side: Snapshot, names: list[str]) -> bool:
        """An application's packages export names too, but only for each other."""
        top = names[0].split(".")[0]
        return (
            not self._manuals[side].exists
            or names[0].count(".") == 1
            or any(
                self._manuals[side].names_object(each)
                for name in names
                for each in (name, name.rpartition(".")[0])
            )
            or (names[0].count(".") == 2 and side.find(f"{top}.__all__") not in (None, UNKNOWN))
        )

    @cached_property
    def _moved(self) -> dict[str, str | None]:
        """The new home of each class and function that is new in exactly one public module."""
        homes: dict[str, str | None] = {}
        for module in filter(is_public, self._changed):
            was, now = self._old.facts(module), self._new.facts(module)
            for name, each in now.module.members.items() if now else ():
                if each.kind in ("class", "function") and not (was and name in was.module.members):
                    homes[name] = None if name in homes else f"{module}.{name}"
        return homes

    def _place(self, modules: Sequence[str], path: tuple[str, ...]) -> Place:
        files = (side.modules.get(module) for module in modules for side in (self._old, self._new))
        return Place(tuple(dict.fromkeys(filter(None, files))), path)


def _as_offered(facts: Facts, name: str) -> object:
    """All that its own file says of a name. What a private base has is told of the classes that inherit it."""
    if not (own := facts.module.members.get(name)):
        return None
    bases = (base.rpartition(".")[2] for base in own.bases)
    return own, is_offered(facts, name), [facts.module.members.get(b) for b in bases if not is_public(b)]


def _is_exported(side: Snapshot, found: Found) -> bool:
    facts = side.facts(found.module)
    return bool(facts and found.path[0] in (facts.exports or ()))
