"""Comparing two versions of one definition: its deprecations, its parameters and its members."""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from relnotes.features.api.facts import Finding, Parameter, Place, Sign
from relnotes.features.api.layout import is_public
from relnotes.features.api.signatures import differences
from relnotes.features.api.snapshot import UNKNOWN, Found, Snapshot


class DefinitionComparison:
    """A finding is marked internal here unless it is or was deprecated, which shows that users know of it."""

    def __init__(self, old: Snapshot, new: Snapshot, changed: Sequence[str]) -> None:
        self._old, self._new, self._changed = old, new, changed

    def findings(self, name: str, was: Found, now: Found, place: Place) -> Iterator[Finding]:
        finding = Finding(name, "python", "changed", place, internal=True)
        before, after = self._old.signs(was.definition), self._new.signs(now.definition)
        old_parameters, new_parameters = _parameters(self._old, was), _parameters(self._new, now)
        taken = {each.name for each in old_parameters or ()}
        sign, earlier = whole_sign(after, taken), whole_sign(before, taken)
        if sign and not (earlier and (earlier.certain or not sign.certain)):
            yield _deprecated(finding, sign)
            if sign.certain:
                return
        surest_last = sorted(after, key=lambda sign: (sign.certain, not sign.only_noted))
        spared = {each: sign for sign in surest_last for each in sign.parameters}
        for each, sign in spared.items():
            was_told = any(each in old.parameters and old.only_noted <= sign.only_noted for old in before)
            if each in taken and not was_told:
                yield _deprecated(finding._replace(parameter=each), sign)
        if old_parameters is not None and new_parameters is not None:
            yield from _of_parameters(finding, old_parameters, new_parameters, before, spared.keys())
        if was.definition.kind == now.definition.kind == "class":
            yield from self._of_members(name, was, now, place.files)
        elif {was.definition.kind, now.definition.kind} == {"function", "property"}:
            yield finding._replace(detail=f"is now a {now.definition.kind}")

    def _of_members(self, name: str, was: Found, now: Found, files: tuple[str, ...]) -> Iterator[Finding]:
        members = {
            each: Found(owner.module, (*owner.path, each), definition)
            for owner in reversed(self._old.lineage(was))
            for each, definition in owner.definition.members.items()
            if is_public(each)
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


def _deprecated(finding: Finding, sign: Sign) -> Finding:
    detail = None if sign.certain else "some uses of it now warn"
    return finding._replace(
        kind="deprecated", certain=sign.certain, internal=False, detail=detail, replacement=sign.replacement
    )


def _of_parameters(
    finding: Finding,
    old: tuple[Parameter, ...],
    new: tuple[Parameter, ...],
    old_signs: Sequence[Sign],
    spared: Set[str],
) -> Iterator[Finding]:
    if any(each.kind == "**" for each in old) and not any(each.kind == "**" for each in new):
        # What `**kwargs` took with a warning was a parameter too.
        hidden = {each for sign in old_signs if sign.certain and not sign.via for each in sign.parameters}
        old += tuple(Parameter(each, "keyword", "None") for each in sorted(hidden - {p.name for p in old}))
    warned_of = {each for sign in old_signs for each in sign.parameters}
    for difference in differences(old, new, spared):
        found = finding._replace(**difference._asdict())
        is_announced = found.kind == "removed" and found.parameter in warned_of
        yield found._replace(certain=True, internal=False, detail=None) if is_announced else found


def _parameters(side: Snapshot, found: Found) -> tuple[Parameter, ...] | None:
    """None where they are not known. A class has those of its constructor."""
    if found.definition.kind == "class":
        found = side.member(found, "__init__") or UNKNOWN
    return found.definition.parameters if found.definition.kind == "function" else None
