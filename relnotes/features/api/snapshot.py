"""The code at one commit, in which a dotted name can be followed to its definition. Files are parsed on demand."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from relnotes.features.api.facts import Definition, Facts, Sign
from relnotes.features.api.layout import is_public, modules_in
from relnotes.features.api.reading import CodeReader
from relnotes.git.trees import Files
from relnotes.limits import MAX_IMPORT_HOPS

_COMPILED = (".pyx", ".pyi", ".pyx.in", ".pyx.tp", ".py.in", ".c", ".cpp")
_ADDS_NOTHING = re.compile(
    r"object|abc\.ABC|(?:typing|typing_extensions)\.\w+|\w*(?:Error|Exception|Warning)"
)
_MAKES_NAMES = (b"__getattr__", b"globals()", b"sys.modules")
_STARS_FOLLOWED = 8
_ONLY_WORDS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or byte == ord("_") else ord(" ") for byte in range(256)
)


class Found(NamedTuple):
    module: str
    path: tuple[str, ...]
    """Within the module. Empty for the module itself."""
    definition: Definition

    @property
    def name(self) -> str:
        return ".".join((self.module, *self.path))


UNKNOWN = Found("", (), Definition("served"))
"""What may exist, though it cannot be read: it is in a broken file, in another package, or made at run time."""


class Snapshot:
    def __init__(self, reader: CodeReader, files: Files) -> None:
        self.files = files
        self.modules = modules_in({path for path, file in files.items() if not file.is_link})
        self.module_at = {path: module for module, path in self.modules.items()}
        self.unreadable: dict[str, str] = {}
        """Why, by path."""
        self._reader = reader
        self._packages = {
            name.rsplit(".", n)[0] for name in self.modules for n in range(1, name.count(".") + 1)
        }
        self._facts: dict[str, Facts | None] = {}
        self._words: dict[str, set[bytes] | None] = {}
        self._found: dict[str, Found | None] = {}
        self._hops = 0

    def oid(self, module: str) -> str | None:
        path = self.modules.get(module)
        if path and path.endswith("/__init__.py") and f"{path}i" in self.files:
            # A lazy loader takes its names from the stub.
            is_lazy = b"attach_stub" in (self._reader.blob(self.files[path].oid) or b"")
            path = f"{path}i" if is_lazy else path
        return self.files[path].oid if path else None

    @property
    def oids(self) -> list[str]:
        paths = (each for path in self.modules.values() for each in (path, f"{path}i"))
        return [self.files[path].oid for path in paths if path in self.files]

    def text(self, module: str) -> bytes:
        return (self._reader.blob(oid) or b"") if (oid := self.oid(module)) else b""

    def facts(self, module: str) -> Facts | None:
        if module not in self._facts:
            self._facts[module] = self._read(module)
        return self._facts[module]

    def _read(self, module: str) -> Facts | None:
        if not (oid := self.oid(module)):
            return None
        facts = self._reader.facts(oid, module, self.modules[module])
        if isinstance(facts, str):
            self.unreadable[self.modules[module]] = facts
            return None
        return facts

    def parses(self, path: str) -> bool:
        """All through, even in the functions' bodies that `facts` leaves unread."""
        oid = self.oid(self.module_at.get(path, ""))
        if oid and path not in self.unreadable and (why := self._reader.syntax_error(oid)):
            self.unreadable[path] = why
        return path not in self.unreadable

    def has_module(self, name: str) -> bool:
        return name in self.modules or name in self._packages

    def find(self, name: str) -> Found | None:
        """The definition that a dotted name leads to, through imports. None if it surely leads to none."""
        if name not in self._found:
            if self._hops > MAX_IMPORT_HOPS:
                return UNKNOWN
            self._found[name] = None  # Ends a cycle of imports.
            self._hops += 1
            self._found[name] = self._follow(name)
            self._hops -= 1
        return self._found[name]

    def _follow(self, name: str) -> Found | None:
        above, _, last = name.rpartition(".")
        if not above:
            return self._module(name) if self.has_module(name) else UNKNOWN
        parent = self._module(above) if self.has_module(above) else self.find(above)
        if parent is None or parent is UNKNOWN:
            return parent
        return self.member(parent, last) if parent.path else self._in_module(parent.module, last)

    def _module(self, name: str) -> Found:
        return Found(name, (), Definition("module"))

    def _in_module(self, module: str, name: str) -> Found | None:
        full = f"{module}.{name}"
        facts = self.facts(module) if self._may_hold(module, name) else None
        if (
            facts
            and (own := facts.module.members.get(name))
            and not (own.kind == "served" and self.has_module(full))
        ):
            found = self.find(own.target) if own.target else None
            if own.kind in ("import", "reexport") and own.target != full:
                return found or (self._module(full) if self.has_module(full) else UNKNOWN)
            if found and found.path and found.definition.kind != "attribute" and not self.signs(own):
                return found._replace(path=(name,), module=module) if own.kind == "attribute" else found
            return Found(module, (name,), own)
        starred = [self._starred(star, name) for star in reversed(facts.stars if facts else ())]
        if found := next((each for each in starred if each and each is not UNKNOWN), None):
            return found
        if self.has_module(full):
            return self._module(full)
        folder = self.modules.get(module, "").removesuffix("__init__.py")
        is_compiled = any(f"{folder}{name}{ending}" in self.files for ending in _COMPILED)
        is_unread = facts.is_open if facts else self.modules.get(module) in self.unreadable
        return UNKNOWN if is_compiled or is_unread or UNKNOWN in starred else None

    def _may_hold(self, module: str, name: str) -> bool:
        """For a module that is not parsed yet, by its text alone."""
        words = self._words_in(module)
        return words is None or name.encode() in words

    def _words_in(self, module: str, depth: int = 0) -> set[bytes] | None:
        """With those of the modules that it takes all from. None where it may hold any name."""
        if module not in self._words and depth < _STARS_FOLLOWED:
            self._words[module] = None  # Ends a cycle of imports.
            text = self.text(module)
            if text and not any(sign in text for sign in _MAKES_NAMES):
                facts = self._facts.get(module)
                if b"import *" in text and not (facts := self.facts(module)):
                    return None
                # A package may also hold a module that it imports, which is none of its members.
                if facts and not self.modules[module].endswith("/__init__.py"):
                    words = set(map(str.encode, facts.module.members))
                else:
                    words = set(text.translate(_ONLY_WORDS).split())
                for star in facts.stars if facts else ():
                    if (starred := self._words_in(star, depth + 1)) is None:
                        return None
                    words |= starred
                self._words[module] = words
        return self._words.get(module)

    def mentions(self, name: str) -> bool:
        return any(name.encode() in self.text(module) for module in self.modules)

    def _starred(self, module: str, name: str) -> Found | None:
        """What `from module import *` brings under that name."""
        if module not in self.modules:
            return UNKNOWN
        if not self._may_hold(module, name):
            return None
        facts = self.facts(module)
        if facts and (name.startswith("_") if facts.exports is None else name not in facts.exports):
            return None
        return self.find(f"{module}.{name}")

    def starred_names(self, module: str) -> Iterator[str]:
        modules = [module]
        for facts in filter(None, map(self.facts, modules)):
            if facts.exports is not None:
                yield from facts.exports
            else:
                yield from (name for name, each in facts.module.members.items() if each.kind != "import")
                modules += (star for star in facts.stars if star not in modules)

    def lineage(self, owner: Found) -> list[Found]:
        """A class, then its bases."""
        classes, names = [owner], {owner.name}
        for each in classes:
            for base in each.definition.bases:
                found = None if _ADDS_NOTHING.fullmatch(base) else self.find(base) or UNKNOWN
                if found and found.name not in names:
                    classes.append(found if found.definition.kind == "class" else UNKNOWN)
                    names.add(classes[-1].name)
        return classes

    def member(self, owner: Found, name: str) -> Found | None:
        classes = self.lineage(owner)
        for each in classes:
            if name in each.definition.members:
                return Found(each.module, (*each.path, name), each.definition.members[name])
        is_open = any(each is UNKNOWN or "__getattr__" in each.definition.members for each in classes)
        return UNKNOWN if is_open or owner.definition.kind != "class" else None

    def signs(self, definition: Definition) -> list[Sign]:
        return [sign for sign in definition.signs if not sign.via or any(map(self._is_helper, sign.via))]

    def _is_helper(self, name: str) -> bool:
        found = self.find(name)
        if not found:
            return False
        is_warning = found.name.endswith("Warning")
        return any(each.definition.is_helper for each in (self.lineage(found) if is_warning else [found]))

    def public_names(self, found: Found) -> list[str]:
        """Every name that the packages offer a module's member by, shortest first; then its own."""
        own = found.path[0]
        offered = {*self._offers.get(own, ())}
        offered.update(f"{package}.{own}" for package in self._starring if is_public(own))
        names = [name for name in offered if (each := self.find(name)) and each.name == found.name]
        if found.name not in names and is_public(found.name):
            names.append(found.name)
        return sorted(names, key=lambda name: (name.count("."), name.rpartition(".")[2] != own, name))

    @cached_property
    def _facades(self) -> dict[str, Facts]:
        """The public modules that may offer what others define."""
        names = (name for name in self.modules if is_public(name) and self._is_facade(name))
        return {name: facts for name in names if (facts := self.facts(name))}

    def _is_facade(self, module: str) -> bool:
        """A package, or a module that defines nothing public and imports from a private one."""
        if self.modules[module].endswith("/__init__.py"):
            return True
        text = b"\n" + self.text(module)
        return not re.search(rb"\n(?:def|class) [^_]", text) and bool(re.search(rb"from \S*\b_\w", text))

    @cached_property
    def _starring(self) -> list[str]:
        return [name for name, facts in self._facades.items() if facts.stars]

    @cached_property
    def _offers(self) -> dict[str, list[str]]:
        """By the last part of what is offered."""
        offers = defaultdict(list)
        for module, facts in self._facades.items():
            for name, each in facts.module.members.items():
                if each.target and is_offered(facts, name):
                    offers[each.target.rpartition(".")[2]].append(f"{module}.{name}")
        return offers


def is_offered(facts: Facts, name: str) -> bool:
    """Whether a module means its users to take this name from it, and does not merely import it."""
    if name in (facts.exports or ()):
        return is_public(name)
    own = facts.module.members[name]
    is_deprecated = own.kind == "served" and bool(own.signs)
    return is_public(name) and own.kind != "import" and (facts.exports is None or is_deprecated)
