"""Drift that needs no settings: a config runs one image, and a file that it names says another."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from relnotes.features.pins.files import Snapshot, UnreadableError
from relnotes.features.pins.records import Location
from relnotes.features.pins.references import Reference, parse_image
from relnotes.features.pins.report_records import PinProblem
from relnotes.features.pins.versions import printable
from relnotes.formats.named_files import FileIndex, NamedFile, named_files, settings_in
from relnotes.formats.yaml import KeyPath, YamlDocument

_IMAGE_KEYS = ("image", "container", "container_image", "container-image")
# Under these keys a file is named in order to override it, or is data for the container.
_NOT_A_RECIPE = frozenset(
    {"extends", "include", "includes", "uses", "volumes", "defaults", "inherit", "base"}
)
_NOT_LIVE = re.compile(r"(?:^|/)(?:deprecated|retired|archived?|attic)/")
_YAML_NAME = re.compile(r"^[^#\n]*?\.ya?ml\b", re.MULTILINE)
_ASSIGNED = re.compile(r"\w*IMAGE=(\S+)")


class Mismatch(NamedTuple):
    config: str
    image: Reference
    place: Location
    other: Reference
    other_place: Location

    @property
    def problem(self) -> PinProblem:
        image, other = (f"{each.name}:{each.version}" for each in (self.image, self.other))
        message = (
            f"{self.config} runs {image} in {self.place}, but names {self.other_place}, which says {other}"
        )
        places = (self.place, self.other_place)
        return PinProblem(code="pin-drift", pin=self.image.name, message=printable(message), locations=places)


def drift_in(snapshot: Snapshot) -> Iterator[PinProblem]:
    """The mismatches of all its live YAML files."""
    reader, texts = snapshot.reader, {}
    for path, file in snapshot.files.items():
        if not file.is_link and reader.discovery.format_of(path) == "yaml_images":
            try:
                texts[path] = reader.text(path, file)
            except UnreadableError as error:
                texts[path] = ""
                reader.warn_of_unreadable(error, snapshot.ref)

    def documents(path: str) -> Sequence[YamlDocument]:
        try:
            return reader.documents(path, snapshot.files[path])
        except UnreadableError as error:
            if "{{" not in texts[path]:  # A template is not YAML yet.
                reader.warn_of_unreadable(error, snapshot.ref)
            return ()

    index = FileIndex(texts)
    for path, text in texts.items():
        if "image" in text and not _NOT_LIVE.search(path) and _YAML_NAME.search(text):
            for document in documents(path):
                yield from (mismatch.problem for mismatch in mismatches(document, index, documents))


def mismatches(
    document: YamlDocument, files: FileIndex, read: Callable[[str], Sequence[YamlDocument]]
) -> Iterator[Mismatch]:
    """Each config of the document whose image is not that of a recipe that it names."""
    for path, image, config in _configs(document.data, ()):
        place = Location(document.file, document.line((*path, "image")))
        # A config may give one of its workers another image.
        own = [image, *filter(None, map(_tagged, _ASSIGNED.findall(str(config).replace("'", " "))))]
        for named in dict.fromkeys(named_files({k: v for k, v in config.items() if k not in _NOT_A_RECIPE})):
            if not named.path.endswith((".yaml", ".yml")):
                continue
            paths = [found for found in files.find(named.path, document.file) if found != document.file]
            stated = [
                each for found in paths for other in read(found) for each in _images(other, named, image)
            ]
            if stated and not any(_agree(ours, other) for ours in own for other, _ in stated):
                yield Mismatch(".".join(map(str, path)) or document.file, image, place, *stated[0])


def _configs(value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Reference, dict[str, Any]]]:
    if isinstance(value, dict) and (image := _tagged(value.get("image"))):
        yield path, image, value
    elif isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _configs(child, (*path, step))


def _images(document: YamlDocument, named: NamedFile, image: Reference) -> list[tuple[Reference, Location]]:
    """The image that a recipe runs its model in, or else its images of the same name."""
    found = [
        (key[-2:] == ("model", "container"), value, Location(document.file, document.line(path)))
        for key, (path, value) in settings_in(document.data, named).items()
        if key and key[-1] in _IMAGE_KEYS
    ]
    # Where that is an alias, the runner fills it in, and the recipe's other images are only a record.
    main = [each for each in found if each[0]]
    return [
        (other, place)
        for is_main, value, place in main or found
        if (other := _tagged(value)) and (is_main or other.name == image.name)
    ]


def _tagged(value: Any) -> Reference | None:
    image = parse_image(value) if isinstance(value, str) and ":" in value else None
    return image if image and image.version else None


def _agree(one: Reference, other: Reference) -> bool:
    """One side may add a digest to the tag, or pull the image through a mirror."""
    ours, theirs = (set((each.version or "").split("@")) for each in (one, other))
    short, long = sorted((f"/{one.name}", f"/{other.name}"), key=len)
    return long.endswith(short) and (ours <= theirs or theirs <= ours)
