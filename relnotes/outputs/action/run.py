"""What `action.yml` does: preview a pull request, publish a tag, or verify notes."""

import logging
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from relnotes.changes.ranges import find_version
from relnotes.errors import InputError
from relnotes.forges.github.actions import Event, add_step_summary, read_event, set_outputs
from relnotes.git.refs import fetch_history, fetch_pull_request, name_default_branch
from relnotes.model.versions import parse_tag
from relnotes.outputs.preview.comment import with_comment
from relnotes.outputs.preview.preview import preview_in
from relnotes.outputs.preview.records import Preview
from relnotes.outputs.preview.report import as_markdown
from relnotes.outputs.publish.publish import publish_version, pushed_no_release
from relnotes.outputs.publish.records import Publication
from relnotes.outputs.verify.records import Verification
from relnotes.outputs.verify.verify import verify_version
from relnotes.project.project import PathLike, Project
from relnotes.release.trusted_files import project_at
from relnotes.storage.files import save_text
from relnotes.storage.user_files import FOLDER

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Inputs:
    """The action's inputs, each from a variable such as `INPUT_DRY_RUN`."""

    version: str = ""
    config: str = FOLDER
    template: str = ""
    draft: bool = False
    force: bool = False
    comment: bool = True
    check: bool = False
    verify: str = "false"
    """`true` for the changelog, `published`, or a file."""
    strict: bool = False
    require_note: bool = False
    dry_run: bool = False

    @property
    def verifies(self) -> bool:
        return self.verify.lower() != "false"


def read_inputs(environment: Mapping[str, str]) -> Inputs:
    given: dict[str, Any] = {}
    for field in fields(Inputs):
        if not (text := environment.get(f"INPUT_{field.name.upper()}", "").strip()):
            continue
        is_switch = isinstance(field.default, bool)
        if is_switch and text.lower() not in ("true", "false"):
            raise InputError(f"the input {field.name.replace('_', '-')} must be true or false, not {text!r}")
        given[field.name] = text.lower() == "true" if is_switch else text
    return Inputs(**given)


def run_action(
    inputs: Inputs, *, repo: PathLike, offline: bool
) -> Preview | Publication | Verification | None:
    """None for an event that calls for nothing."""
    checkout = Project(repo, offline=offline)
    event = read_event(checkout.environment)
    # A required check must also pass in the merge queue.
    if event.deleted or event.name == "merge_group":
        log.info("There is nothing to do for this event.")
        return None
    version = inputs.version or event.tag
    # A release's own pull request is often tagged and published by the job that its merge starts.
    is_proposal = bool(event.pull_request) and not (event.merged and parse_tag(inputs.version))
    if not is_proposal and not version and not inputs.verifies:
        raise InputError(
            f"this {event.name or 'run'} has no tag and no pull request",
            hint="Run the action on a tag push or a pull request, or give it the input `version`.",
        )
    _fetch_what_is_missing(checkout, event, is_proposal=is_proposal)

    # A project remembers what it has read of a clone, so each fetch calls for a new one.
    if event.tag and version == event.tag and pushed_no_release(Project(repo, offline=offline)):
        return None
    ref = event.base_branch if event.pull_request else f"refs/tags/{event.tag}" if event.tag else event.commit
    if not ref:
        raise InputError("the event names no branch or commit to read the settings from")
    project = project_at(repo, ref, folder=inputs.config, offline=offline)
    if not (is_proposal or offline) and version and _lacks_tag(project, version):
        log.info("Fetching the tags that were made after the checkout.")
        fetch_history(project.repository)
        project = project_at(repo, ref, folder=inputs.config, offline=offline)
    project.repository.require_history()
    if inputs.verifies:
        return _verify(project, version or None, inputs)
    if is_proposal:
        if inputs.version:
            log.info("This is only a preview: `version` is published only in a run for the merge.")
        return _preview(project, event, inputs)
    assert version
    return _publish(project, version, inputs)


def _fetch_what_is_missing(checkout: Project, event: Event, *, is_proposal: bool) -> None:
    """By default, actions/checkout brings one commit, and no other tag or branch."""
    repository = checkout.repository
    if repository.is_shallow:
        log.info("Fetching the history that the shallow checkout lacks.")
        fetch_history(repository)
    number = event.pull_request if is_proposal else None
    if number and not (event.head_commit and checkout.log.lookup([event.head_commit])):
        fetch_pull_request(repository, number)
    if event.default_branch:
        name_default_branch(repository, event.default_branch)


def _lacks_tag(project: Project, version: str) -> bool:
    return parse_tag(version) is not None and not find_version(project, version)[1]


def _preview(project: Project, event: Event, inputs: Inputs) -> Preview:
    # After a force push, the event's commit may be gone; GitHub then names the current one.
    head = event.head_commit if event.head_commit and project.log.lookup([event.head_commit]) else None
    result = preview_in(project, event.pull_request, head=head, template=inputs.template or None)
    text = as_markdown(result)
    _report(project, notes=text, summary=text, version=result.version, url=None)
    return with_comment(project, result, dry_run=inputs.dry_run)[0] if inputs.comment else result


def _publish(project: Project, version: str, inputs: Inputs) -> Publication:
    result = publish_version(
        project,
        version,
        draft=inputs.draft or None,
        force=inputs.force,
        strict=inputs.strict,
        dry_run=inputs.dry_run,
        template=inputs.template or None,
    )
    # A summary may hold only 1 MiB, which the body always fits and the full notes may not.
    _report(project, notes=result.notes, summary=result.body, version=result.version, url=result.url)
    return result


def _verify(project: Project, version: str | None, inputs: Inputs) -> Verification:
    source = inputs.verify.lower()
    notes = None if source in ("true", "published") else inputs.verify
    result = verify_version(
        project, version, notes=notes, published=source == "published", strict=inputs.strict
    )
    set_outputs(project.environment, {"version": result.version})
    return result


def _report(project: Project, *, notes: str, summary: str, version: str, url: str | None) -> None:
    environment = project.environment
    file = Path(tempfile.mkdtemp(prefix="relnotes-", dir=environment.get("RUNNER_TEMP")), "notes.md")
    save_text(file, notes)
    set_outputs(environment, {"notes-file": str(file), "version": version, "release-url": url or ""})
    add_step_summary(environment, summary)
