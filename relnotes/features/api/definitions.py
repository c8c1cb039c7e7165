"""Comparing two versions of one definition: its deprecations, its parameters and its members."""

import re
from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from relnotes.features.api.facts import CONSTRUCTORS, Definition, Finding, Parameter, Place, Sign
from relnotes.features.api.layout import is_public
from relnotes.features.api.records import BY_POSITION
from relnotes.features.api.signatures import differences
from relnotes.features.api.snapshot import UNKNOWN, Found, Snapshot


class DefinitionComparison:
    """A finding is marked internal here unless it is or was deprecated, which shows that users know of it."""

    def __init__(self, old: Snapshot, new: Snapshot, changed: Sequence[str]) -> None:
        self._old, self._new, self._changed = old, new, changed

    def findings(self, name: str, was: Found, now: Found, place: Place) -> Iterator[Finding]:
        finding = Finding(name, "python", "changed", place, internal=True)
        before, after = self._old.signs(was.definition), self._new.signs(now.definition)
        old, new = _function(self._old, was), _function(self._new, now)
        taken = {each.name for each in old.parameters} if old else set()
        sign, earlier = whole_sign(after, taken), whole_sign(before, taken)
        if now.definition.refuses and not was.definition.refuses:
            advised = earlier.replacement if earlier else None
            yield finding._replace(kind="removed", internal=not earlier, replacement=advised)
        if was.definition.refuses or now.definition.refuses:
            return
        if sign and not (earlier and (earlier.certain or not sign.certain)):
            yield _deprecated(finding, sign)
            if sign.certain:
                return
        surest_last = sorted(
            after, key=lambda sign: (sign.certain, not sign.by_position, not sign.only_noted)
        )
        spared = {each: sign for sign in surest_last for each in sign.parameters}
        if old and new and _takes_keywords(old):
            taken.update(new.keywords)
        for each, sign in spared.items():
            if each in taken and not any(each in told.parameters and _covers(told, sign) for told in before):
                yield _deprecated(finding._replace(parameter=each), sign)
        if old and new:
            yield from _of_parameters(finding, old, new, before, spared.keys())
            if _takes_keywords(new):
                yield from self._of_keywords(finding, old, now, before)
        if was.definition.kind == now.definition.kind == "class":
            yield from self._of_members(name, was, now, place.files)
        elif {was.definition.kind, now.definition.kind} == {"function", "property"}:
            yield finding._replace(detail=f"is now a {now.definition.kind}")

    def _of_keywords(
        self, finding: Finding, old: Definition, now: Found, old_signs: Sequence[Sign]
    ) -> Iterator[Finding]:
        """What `**kwargs` took with a warning is gone when its file no longer has the word."""
        for each in old.keywords:
            signs = [sign for sign in old_signs if each in sign.parameters]
            if signs and not re.search(
                rf"\b{re.escape(each)}(?:[\"']|\s*+[=:,)])".encode(), self._new.text(now.module)
            ):
                sign = max(signs, key=lambda sign: sign.certain)
                yield finding._replace(
                    kind="removed",
                    parameter=each,
                    certain=sign.certain,
                    internal=False,
                    detail=None if sign.certain else "`**kwargs` may still take it",
                    replacement=sign.replacement,
                )

    def _is_told(self, name: str, old: Definition, now: Found) -> bool:
        """Special methods come and go unremarked, unless one is deprecated, as an operator may be."""
        if not name.endswith("__") or name in (*CONSTRUCTORS, "__getattr__"):
            return is_public(name)
        new = now.definition.members.get(name)
        return bool(whole_sign(self._old.signs(old)) or (new and whole_sign(self._new.signs(new))))

    def _of_members(self, name: str, was: Found, now: Found, files: tuple[str, ...]) -> Iterator[Finding]:
        members = {
            each: Found(owner.module, (*owner.path, each), definition)
            for owner in reversed(self._old.lineage(was))
            for each, definition in owner.definition.members.items()
            if self._is_told(each, definition, now)
        }
        for each, old in members.items():
            # What a public base lost is said once, of the base.
            if old.name != f"{was.name}.{each}" and is_public(old.path[-2]):
                continue
            new, place = self._new.member(now, each), Place(files, old.path)
            if new and new is not UNKNOWN:
                if new.definition != old.definition:
                    yield from self.findings(f"{name}.{each}", old, new, place)
                continue
            if old.definition.refuses:
                continue
            sign = whole_sign(self._old.signs(old.definition))
            advised = sign.replacement if sign else None
            gone = Finding(f"{name}.{each}", "python", "removed", place, replacement=advised)
            if not (sign and sign.certain):
                doubt = "a base class may still have it" if new else self._doubt(was, old)
                gone = gone._replace(certain=not doubt, internal=True, detail=doubt)
            yield gone
        for each, definition in now.definition.members.items():
            if is_public(each) and definition.kind != "attribute" and self._old.member(was, each) is None:
                place = Place(files, (*now.path, each))
                yield Finding(f"{name}.{each}", "python", "added", place, internal=True)

    def _doubt(self, owner: Found, member: Found) -> str | None:
        """Why a member that is no longer written may still exist."""
        if any(f'"{member.path[-1]}"'.encode() in call for call in self._setattr_calls):
            return "it may be set while the code runs"
        if member.definition.kind == "attribute" and not any("Enum" in b for b in owner.definition.bases):
            return "it was an attribute, which may be set elsewhere"
        return None

    @cached_property
    def _setattr_calls(self) -> list[bytes]:
        """The arguments of each, in the changed files."""
        texts = (self._new.text(module) for module in self._changed)
        return [call[:200].replace(b"'", b'"') for text in texts for call in text.split(b"setattr(")[1:]]


def whole_sign(signs: Sequence[Sign], parameters: Set[str] = frozenset()) -> Sign | None:
    """The surest sign that is about the definition itself, and about none of these parameters."""
    whole = (sign for sign in signs if sign.whole and parameters.isdisjoint(sign.parameters))
    return max(whole, key=lambda sign: (sign.certain, bool(sign.replacement)), default=None)


def _covers(old: Sign, new: Sign) -> bool:
    return old.only_noted <= new.only_noted and old.by_position <= new.by_position


def _deprecated(finding: Finding, sign: Sign) -> Finding:
    detail = BY_POSITION if sign.by_position and finding.parameter else None
    detail = detail if sign.certain else "some uses of it now warn"
    return finding._replace(
        kind="deprecated", certain=sign.certain, internal=False, detail=detail, replacement=sign.replacement
    )


def _of_parameters(
    finding: Finding,
    was: Definition,
    now: Definition,
    old_signs: Sequence[Sign],
    spared: Set[str],
) -> Iterator[Finding]:
    old, new = was.parameters, now.parameters
    if _takes_keywords(was) and not _takes_keywords(now):
        # What `**kwargs` took with a warning was a parameter too.
        hidden = {each for sign in old_signs if sign.certain and not sign.via for each in sign.parameters}
        old += tuple(Parameter(each, "keyword", "None") for each in sorted(hidden - {p.name for p in old}))
    warned_of = {each for sign in old_signs for each in sign.parameters}
    for difference in differences(old, new, spared):
        found = finding._replace(**difference._asdict())
        is_announced = found.kind == "removed" and found.parameter in warned_of
        yield found._replace(certain=True, internal=False, detail=None) if is_announced else found


def _takes_keywords(function: Definition) -> bool:
    return any(each.kind == "**" for each in function.parameters)


def _function(side: Snapshot, found: Found) -> Definition | None:
    """What a call runs, if that is known. For a class it is the constructor."""
    if found.definition.kind == "class":
        found = side.member(found, "__init__") or UNKNOWN
    return found.definition if found.definition.kind == "function" else None
