"""Noticing curation that was meant for a release, in a file that the release does not read."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from relnotes.changes.base_branches import branches_for
from relnotes.errors import InputError
from relnotes.features.curation.files import new_file, own_file, read_layer
from relnotes.model.draft import Draft
from relnotes.model.versions import Tag, parse_tag
from relnotes.project.project import Project
from relnotes.project.release_files import release_file, tagged_files

if TYPE_CHECKING:
    from relnotes.features.curation.schema import Bullet, CurationFile, HeadlineText


def warn_of_strays(project: Project, drafted: Draft) -> None:
    files, version = project.files, drafted.range.version
    if version is None:
        return
    own = own_file(files, drafted.range)
    misnamed = re.compile(rf"(?:releases/)?v?{re.escape(version.version)}(?:\.ya?ml(?:\.txt)?)?", re.I)
    found = [name for name in files.names if not version.family and misnamed.fullmatch(name)]
    found += [
        name
        for name, is_due in _of_no_release(project, drafted, version, has_own=bool(own))
        if _fits(project, drafted, name, is_due and not own)
    ]
    target = files.describe(own or new_file(drafted.range))
    advice = f"Move what should stay into {target}, and delete it" if own else f"Rename it to {target}"
    for name in sorted(name for name in found if not own or _texts(project, name) - _texts(project, own)):
        project.warn(
            "unused-curation",
            f"{files.describe(name)} seems to be for {version.name}, but is not applied under that name. {advice}",
        )


def _of_no_release(
    project: Project, drafted: Draft, version: Tag, *, has_own: bool
) -> Iterator[tuple[str, bool]]:
    """The files of releases that were never made, each with whether this one comes in its stead.

    A tagged candidate may keep its file, so it counts only until this release has one.
    """
    tags, baseline = project.tags(version.family), parse_tag(drafted.release.previous or "")
    package = drafted.range.package
    if (package or project.is_main_line(version.family)) and (
        name := release_file(project.files, None, package)
    ):
        yield name, all(tag.order <= version.order for tag in tags)
    made = {version.numbers, *(tag.numbers for tag in tags if has_own or not tag.is_prerelease)}
    for (family, numbers), named in tagged_files(tuple(project.files.names)).items():
        for name, tag in named if family == version.family and numbers not in made else ():
            if not branches_for(project, tag):
                yield name, bool(baseline and baseline.order < tag.order < version.order)


def _readable(project: Project, name: str) -> "CurationFile | None":
    try:
        return read_layer(project.files.text(name) or "", project.files.describe(name)).content
    except InputError:
        return None


def _texts(project: Project, name: str) -> set[str]:
    """What a person wrote in a file."""
    from relnotes.features.curation.wording import persons_bullets, wording_of

    if (content := _readable(project, name)) is None:
        return set()
    texts = [
        content.summary if wording_of(content.summary or "", content.summary_wording) == "person" else None,
        *(headline.text for headline in content.headlines or ()),
        *(bullet.text for bullet in persons_bullets(content)),
        *(text for ruling in content.changes.values() for text in (ruling.summary, ruling.upgrade)),
        *(ruling.note for ruling in content.pins.values()),
    ]
    return set(filter(None, texts))


def _fits(project: Project, drafted: Draft, name: str, is_due: bool) -> bool:
    """By the changes that it names. Backports tell nothing, as two releases rightly share them."""
    if (content := _readable(project, name)) is None:
        return is_due
    bullets: tuple[HeadlineText | Bullet, ...] = (*(content.headlines or ()), *(content.highlights or ()))
    named = {
        *content.changes,
        *(content.seen or ()),
        *(each for bullet in bullets for each in bullet.numbers),
    }
    own = (trace.id for trace in drafted.traces if not (trace.original or trace.source or trace.match))
    return not named.isdisjoint(own) if named else is_due and bool(content.summary or bullets or content.pins)
