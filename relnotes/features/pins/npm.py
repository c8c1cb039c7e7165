"""How npm, pnpm, Yarn and Bun write a dependency: protocols, catalogs and overrides."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import parse_qs, unquote

from relnotes.features.pins.documents import lines_at, value_at
from relnotes.features.pins.occurrences import ANY_VERSION, OVERRIDE, Occurrence, Role
from relnotes.features.pins.references import without_credentials
from relnotes.formats.yaml import KeyPath, YamlDocument

_LOCAL = ("file:", "link:", "portal:", "exec:", "./", "../", "~/", "/")
_DESCRIPTOR = re.compile(r"(?P<name>(?:@[^/@]++/)?[A-Za-z][^/@:\s]*+)(?:@(?P<range>.*))?")
_LAST_PACKAGE = re.compile(r"(?:^|[/>])\s*+((?:@[\w.-]++/)?[A-Za-z][\w.-]*+)(?:@(?:[^/>]|(?<=[@ |])>)*+)?$")
_TARBALL = re.compile(r"-(\d+\.\d+\.\d+[\w.+-]*?)\.(?:tgz|tar\.gz)$")
_GIT_SELECTORS = ("commit", "tag", "semver", "head")


def dependency(name: str, written: str, file: str, lines: tuple[int, ...]) -> Occurrence:
    found = Occurrence("npm", name, None, file, lines, slot=name)
    # A patch of a patch is encoded once more.
    while written.startswith("patch:") and (
        inner := _DESCRIPTOR.fullmatch(unquote(written[6:].split("#")[0]))
    ):
        written = inner["range"] or ANY_VERSION
    protocol, _, rest = written.partition(":")
    if protocol == "catalog":
        catalog = rest.strip() or "default"
        doubt = f"the {catalog} catalog has no version of {name}"
        return replace(found, inherits=f"catalog:{catalog}/{name}", doubt=doubt)
    if protocol == "workspace":
        return replace(found, version=rest if re.match(r"[~^>=]*\d", rest) else None, sibling="")
    if written.startswith(_LOCAL):
        return replace(found, sibling="")
    if protocol in ("npm", "jsr"):
        # `npm:other@^1` installs another package under this name.
        if (alias := _DESCRIPTOR.fullmatch(rest)) and "@" in rest:
            return replace(found, name=alias["name"], version=alias["range"] or ANY_VERSION)
        written = rest
    return replace(found, version=_version(written))


def catalogs(document: YamlDocument, parent: KeyPath) -> Iterator[Occurrence]:
    named = {name: (*parent, "catalogs", name) for name in _table(document, (*parent, "catalogs"))}
    for catalog, path in (("default", (*parent, "catalog")), *named.items()):
        for name, written in _table(document, path).items():
            if isinstance(written, str):
                found = dependency(name, written.strip(), document.file, lines_at(document, *path, name))
                group = "catalog" if catalog == "default" else f"{catalog} catalog"
                yield replace(found, group=group, offers=f"catalog:{catalog}/{name}")


def overrides(document: YamlDocument, path: KeyPath, parents: str = "") -> Iterator[Occurrence]:
    """One that names a parent or a range is for a transitive dependency, and replaces no direct one."""
    for selector, written in _table(document, path).items():
        if isinstance(written, dict):
            yield from overrides(document, (*path, selector), f"{parents}>{selector}".lstrip(">"))
            continue
        whole = parents if selector == "." else f"{parents}>{selector}".lstrip(">")
        target = _LAST_PACKAGE.search(whole)
        # `$name` repeats a direct dependency's version, and `-` removes the package.
        if target and isinstance(written, str) and written != "-" and not written.startswith("$"):
            found = dependency(target[1], written.strip(), document.file, lines_at(document, *path, selector))
            offers = OVERRIDE + target[1] if whole.removeprefix("**/") == target[1] else ""
            yield replace(found, role=Role.SUPPORT, group="override", slot=whole, offers=offers)


def _table(document: YamlDocument, path: KeyPath) -> dict[str, object]:
    value = value_at(document, *path)
    return value if isinstance(value, dict) else {}


def _version(written: str) -> str:
    address, mark, ref = (without_credentials(written) if "://" in written else written).partition("#")
    if tarball := _TARBALL.search(address):
        return tarball[1]
    if not mark:
        return address or ANY_VERSION
    chosen = parse_qs(ref)
    return next((chosen[key][0] for key in _GIT_SELECTORS if key in chosen), ref.removeprefix("semver:"))
