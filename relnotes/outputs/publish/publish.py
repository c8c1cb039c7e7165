"""Creating or updating a tag's release on GitHub."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from relnotes.changes.ranges import find_version
from relnotes.errors import CheckError, GitHubError, InputError
from relnotes.forges.github.actions import read_event
from relnotes.forges.github.records import HostedRelease, Request
from relnotes.forges.github.releases import (
    latest_release,
    newest_releases,
    pushed_tag,
    releases_near,
    save_release,
)
from relnotes.forges.github.session import INCOMPLETE
from relnotes.formats.phrases import counted
from relnotes.git.refs import tag_object
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.history import SHORT_SHA
from relnotes.model.versions import Tag, parse_tag
from relnotes.outputs.publish.page import MAX_RELEASE_CHARS, release_page
from relnotes.outputs.publish.plan import Wanted, is_outranked, plan, release_for
from relnotes.outputs.publish.records import Publication
from relnotes.project.project import PathLike, Project
from relnotes.release.draft import draft_version
from relnotes.release.rendering import render
from relnotes.release.trusted_files import template_folder

if TYPE_CHECKING:
    from relnotes.forges.github.client import Client

log = logging.getLogger(__name__)

# With these, the notes may tell of the wrong changes. Any other warning is of a side matter.
_GAPS = ("unreadable-file", "unreadable-patches", "unreadable-paths")


def publish(
    version: str | None = None,
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    draft: bool | None = None,
    latest: bool | None = None,
    force: bool = False,
    dry_run: bool = False,
    from_ref: str | None = None,
    paths: Sequence[str] = (),
    preset: str | None = None,
    template: PathLike | None = None,
    package: str | None = None,
    strict: bool = False,
) -> Publication:
    """Create or update the release of a pushed tag; in GitHub Actions, by default of the tag that was pushed.

    With `draft` left at None, a new release is published and a draft stays a draft.
    With `strict`, any warning keeps it from being written.
    """
    project = Project(repo, config=config, offline=offline, preset=preset, package=package)
    version = version or read_event(project.environment).tag
    if not version:
        raise InputError(
            "no version was given", hint="Name it. Only a GitHub Actions run for a tag can leave it out."
        )
    return publish_version(
        project,
        version,
        draft=draft,
        latest=latest,
        force=force,
        dry_run=dry_run,
        from_ref=from_ref,
        paths=paths,
        template=template,
        strict=strict,
    )


def pushed_no_release(project: Project) -> bool:
    """Whether this run is for a tag that is no version, or for one that follows releases, such as `v1.2`."""
    name = read_event(project.environment).tag
    if name is None:
        return False
    if tag := parse_tag(name):
        longer = [each for each in project.repository.tag_names if each.startswith(f"{name}.")]
        finals = [
            each.name for each in map(parse_tag, longer) if each and each.kind in ("major", "minor", "patch")
        ]
        points = project.repository.tag_points([name, *finals] if len(tag.release) == 2 else [])
        here = points.pop(name, None)
        if not (here and any(point.sha == here.sha for point in points.values())):
            return False
    log.info("The tag %s names no release of its own, so there is nothing to do.", name)
    return True


def publish_version(
    project: Project,
    version: str,
    *,
    draft: bool | None,
    force: bool,
    dry_run: bool,
    template: PathLike | None,
    latest: bool | None = None,
    from_ref: str | None = None,
    paths: Sequence[str] = (),
    strict: bool = False,
) -> Publication:
    project.github.require_github("publishing")
    tag = _existing_tag(project, version)
    is_blind = dry_run and (project.offline or not project.github.token)
    client = None if is_blind else project.github.client
    if client:
        _require_pushed(project, client, tag)
    else:
        log.info("GitHub was not asked, so this supposes that the tag is pushed and has no release yet.")

    drafted = draft_version(project, tag.name, from_ref=from_ref, paths=paths)
    extra = {"published": not project.settings.publish_left_out}
    notes = render(
        drafted.release, project.files, template=template, folder=template_folder(project), extra=extra
    )
    page = release_page(drafted, notes)
    if page.is_cut:
        project.warn("notes-cut", f"the notes were cut to GitHub's limit of {MAX_RELEASE_CHARS:,} characters")
    _require_complete(project)

    leads = project.is_main_line(tag.family) and not is_outranked(tag, project.tags(tag.family))
    wanted = Wanted(tag=tag, page=page, draft=draft, latest=latest, leads_its_clone=leads, force=force)
    # Read only now, as drafting takes time, in which a person may have typed.
    before, request = _look(client, wanted)
    if draft and before and not before.draft:
        project.warn("already-published", f"{tag.name} is published already, and is not made a draft again")
    warnings = (*drafted.release.warnings, *project.take_warnings())
    if strict and warnings:
        raise CheckError(
            f"--strict: {counted(len(warnings), 'warning')}, so nothing was published:{_listed(warnings)}"
        )
    after = _save(client, wanted, request) if client and request and not dry_run else before
    state = (
        request.fields
        if request
        else {"draft": after and after.draft, "prerelease": after and after.prerelease}
    )
    return Publication(
        version=tag.name,
        outcome="unchanged" if request is None else "updated" if before else "created",
        url=after.url if after else None,
        draft=bool(state["draft"]),
        prerelease=bool(state["prerelease"]),
        notes=notes,
        body=page.body,
        request=request,
        warnings=warnings,
    )


def _existing_tag(project: Project, version: str) -> Tag:
    project.repository.require_history()
    tag, exists = find_version(project, version)
    if not exists:
        raise InputError(
            f"there is no tag {tag.name} in this clone",
            hint="Tag the release and push the tag. If it is on GitHub already, run `git fetch --tags`.",
        )
    return tag


def _require_pushed(project: Project, client: "Client", tag: Tag) -> None:
    """Left to itself, GitHub would make the tag at the tip of the default branch."""
    commit = project.repository.resolve(f"refs/tags/{tag.name}").sha
    ours = {commit, tag_object(project.repository, tag.name)}
    theirs = pushed_tag(client, tag.name, ours)
    if theirs is None:
        newest_releases(client)  # A repository that the token cannot see gives the same 404, and fails here.
        raise InputError(
            f"the tag {tag.name} was not pushed to {client.slug}", hint=f"Run `git push origin {tag.name}`."
        )
    if theirs not in ours:
        raise InputError(
            f"the tag {tag.name} is at {commit[:SHORT_SHA]} here, but at {theirs[:SHORT_SHA]} on GitHub",
            hint="Push the tag, or take GitHub's with `git fetch --tags --force`.",
        )


def _look(client: "Client | None", wanted: Wanted) -> tuple[HostedRelease | None, Request | None]:
    """The release as GitHub has it, and what is to be sent."""
    releases = releases_near(client, wanted.tag.name) if client else []
    request = plan(wanted, releases, lambda: latest_release(client) if client else None)
    return release_for(wanted.tag, releases), request


def _save(client: "Client", wanted: Wanted, request: Request) -> HostedRelease | None:
    found = None

    def replan() -> Request | None:
        nonlocal found
        found, remaining = _look(client, wanted)
        return remaining

    return save_release(client, request, replan) or found


def _require_complete(project: Project) -> None:
    """`ignore_warnings` can quiet a gap, but cannot make the notes whole."""
    # Offline, nothing can be published, and GitHub's part is missing by the user's own choice.
    unfetched = [] if project.offline else [Diagnostic(INCOMPLETE, gap) for gap in project.github.gaps]
    if gaps := [*unfetched, *(warning for warning in project.every_warning if warning.code in _GAPS)]:
        failure = GitHubError if unfetched else CheckError
        raise failure(f"the notes are incomplete, so nothing was published:{_listed(gaps)}")


def _listed(warnings: Sequence[Diagnostic]) -> str:
    return "".join(f"\n  {each.message} [{each.code}]" for each in dict.fromkeys(warnings))
