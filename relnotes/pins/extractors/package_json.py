"""npm's package.json."""

from relnotes.pins.documents import lines_at, load_json_document, table_at, text_at, value_at
from relnotes.pins.references import without_credentials
from relnotes.pins.sightings import ANY_VERSION, Manifest, Role, Sighting

_TABLES = {
    "dependencies": (Role.REQUIRED, ""),
    "peerDependencies": (Role.REQUIRED, "peer"),
    "optionalDependencies": (Role.OPTIONAL, "optional"),
    "devDependencies": (Role.SUPPORT, "dev"),
}
_LOCAL = ("workspace:", "file:", "link:", "portal:", "./", "../")


def extract(text: str, file: str) -> Manifest:
    document = load_json_document(text, file)
    table_at(document)
    sightings, own = [], [text_at(document, "name")]
    # The private root of a workspace is never installed: it holds the tools.
    is_tooling = value_at(document, "private") is True and bool(value_at(document, "workspaces"))
    for table, (role, group) in _TABLES.items():
        for name in table_at(document, table):
            written = text_at(document, table, name) or ANY_VERSION
            if written.startswith(_LOCAL):
                own.append(name)
                continue
            # A git dependency's ref comes after the `#`; pnpm keeps a catalog's versions elsewhere.
            version = (
                None if written.startswith("catalog:") else without_credentials(written).rpartition("#")[2]
            )
            lines = lines_at(document, table, name)
            its_role = Role.SUPPORT if is_tooling else role
            sightings.append(Sighting("npm", name, version, file, lines, its_role, group))
    if isinstance(value_at(document, "engines"), dict) and (node := text_at(document, "engines", "node")):
        lines = lines_at(document, "engines", "node")
        sightings.append(Sighting("platform", "Node.js", node, file, lines, Role.PLATFORM))
    return Manifest(
        tuple(sightings), tuple(("npm", name) for name in own if name), text_at(document, "version")
    )
