"""Writing to the ledger. Every byte that an edit does not concern stays as it was."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from relnotes.errors import InputError
from relnotes.features.known_issues.ledger import VersionReader, track, warn_of_default_branch
from relnotes.features.known_issues.ledger_file import LEDGER
from relnotes.features.known_issues.releases import has_reached
from relnotes.features.known_issues.schema import Fix, Issue, PartialFix
from relnotes.features.known_issues.status import Tracked
from relnotes.formats.schema import suggest, validate
from relnotes.formats.text import SavedText, decode_file, unix_lines
from relnotes.formats.yaml import KeyPath, YamlDocument, load_yaml
from relnotes.formats.yaml_edit import append_items
from relnotes.formats.yaml_prune import arrange_items, update_keys
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.edits import Edit
from relnotes.project.project import PathLike, Project, as_many
from relnotes.storage.files import edit_file, read_text


@dataclass(frozen=True, slots=True, kw_only=True)
class LedgerEdit:
    edit: Edit
    ids: tuple[str, ...]
    """The issues that were added or changed."""
    warnings: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True)
class _Ledger:
    """The file as it is just before it is written."""

    raw: str
    document: YamlDocument
    issues: Sequence[Tracked]

    def place(self, issue_id: str) -> int | None:
        return next((at for at, each in enumerate(self.issues) if each.issue.id == issue_id), None)

    def find(self, issue_id: str) -> int:
        place = self.place(issue_id.strip())
        if place is None:
            ids = [each.issue.id for each in self.issues]
            hint = suggest(issue_id, ids) if ids else "Add it with `relnotes issues add`."
            raise InputError(f"there is no issue '{issue_id}'", file=self.document.file, hint=hint)
        return place


def add_known_issue(
    id: str,
    *,
    title: str,
    since: str,
    announced: str | None = None,
    symptom: str | None = None,
    affected: str | None = None,
    unaffected: str | None = None,
    cause: str | None = None,
    workaround: str | None = None,
    mitigations: Sequence[str] = (),
    target: str | None = None,
    note: str | None = None,
    links: Sequence[str] = (),
    fixed_by: Sequence[int | str] = (),
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    dry_run: bool = False,
) -> LedgerEdit:
    """Add an issue to the end of the ledger, which is created if there is none."""
    project = Project(repo, config=config, offline=offline)
    given = {
        "id": id,
        "title": title,
        "since": since,
        "announced": announced,
        "symptom": symptom,
        "affected": affected,
        "unaffected": unaffected,
        "cause": cause,
        "workaround": workaround,
        "mitigations": mitigations,
        "target": target,
        "note": note,
        "links": links,
        "fixed_by": fixed_by,
    }
    return add_issue(project, given, dry_run=dry_run)


def add_issue(project: Project, given: Mapping[str, Any], *, dry_run: bool = False) -> LedgerEdit:
    """`given` has the keys of the ledger's entry."""
    versions = VersionReader(project)
    named = {key: versions.read(given[key]).name for key in ("since", "announced") if given.get(key)}
    issue = validate(Issue, _as_document({**given, **named}))

    def change(ledger: _Ledger) -> tuple[str, list[str]]:
        if (place := ledger.place(issue.id)) is not None:
            raise ledger.document.error(
                ("issues", place, "id"),
                f"duplicate id '{issue.id}': the ledger already has it",
                "Choose another id, or edit that entry.",
            )
        raw = append_items(ledger.raw, ("issues",), [_as_entry(issue)], file=ledger.document.file)
        return raw, [issue.id]

    return _edit(project, change, dry_run=dry_run)


def fix_known_issue(
    id: str,
    *,
    fixed_by: Sequence[int | str] = (),
    fixed_in: Sequence[str] = (),
    remains: str | None = None,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    dry_run: bool = False,
) -> LedgerEdit:
    """Record the pull requests or releases that fix an issue. With `remains`, they fix only a part of it."""
    if not fixed_by and not fixed_in:
        raise InputError("nothing says what fixes the issue", hint="Give --by NUMBER, or --in VERSION.")
    project = Project(repo, config=config, offline=offline)
    versions = {version.name: version for version in map(VersionReader(project).read, as_many(fixed_in))}
    given = {"fixed_by": fixed_by, "fixed_in": list(versions)}
    fix = validate(Fix, _as_document(given))
    partial = None if remains is None else validate(PartialFix, _as_document({**given, "remains": remains}))

    def change(ledger: _Ledger) -> tuple[str, list[str]]:
        place, file = ledger.find(id), ledger.document.file
        tracked, raw = ledger.issues[place], ledger.raw
        if partial is None:
            numbers = tuple(n for n in dict.fromkeys(fix.fixed_by) if n not in tracked.fix.numbers)
            releases = tuple(
                name for name, version in versions.items() if version not in tracked.fix.versions
            )
            raw = append_items(raw, ("issues", place, "fixed_by"), numbers, file=file)
            raw = append_items(raw, ("issues", place, "fixed_in"), releases, file=file)
        elif partial.fixed_by and set(partial.fixed_by) == set(tracked.fix.numbers):
            raise ledger.document.error(
                ("issues", place, "fixed_by"),
                "that is already recorded as the whole fix",
                "To make it a partial one, first remove this key.",
            )
        elif partial not in tracked.issue.partial_fixes:
            raw = append_items(raw, ("issues", place, "partial_fixes"), [_as_entry(partial)], file=file)
        return raw, [tracked.issue.id] if raw != ledger.raw else []

    return _edit(project, change, dry_run=dry_run)


def revise_known_issue(
    project: Project, id: str, revise: Callable[[Issue], Mapping[str, Any] | None]
) -> LedgerEdit:
    """`revise` gets the entry as the file now has it, and gives the keys to change, or None to remove it."""

    def change(ledger: _Ledger) -> tuple[str, list[str]]:
        place, file = ledger.find(id), ledger.document.file
        issue = ledger.issues[place].issue
        keys = revise(issue)
        if keys is None:
            others = [at for at in range(len(ledger.issues)) if at != place]
            return arrange_items(ledger.raw, "issues", others, file=file), [issue.id]
        entry = _as_entry(validate(Issue, _as_document({**ledger.document.data["issues"][place], **keys})))
        old = _as_entry(issue)
        values: dict[KeyPath, Any] = {
            ("issues", place, key): entry.get(key) for key in keys if entry.get(key) != old.get(key)
        }
        return update_keys(ledger.raw, values, file=file), [issue.id] if values else []

    return _edit(project, change, dry_run=False)


def import_known_issues(
    file: PathLike,
    *,
    since: str,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    dry_run: bool = False,
) -> LedgerEdit:
    """Add the known issues of published notes, less those that the ledger has. `file` is relative to `repo`."""
    from relnotes.features.known_issues.importing import new_issues
    from relnotes.features.known_issues.published import read_published

    project = Project(repo, config=config, offline=offline)
    version = VersionReader(project).read(since)
    published = read_published(read_text(project.folder / file).text, version.version, str(file))
    for text in published.passed_over:
        project.warn("not-imported", f"{file}: this was not taken for an issue: {text}")

    def change(ledger: _Ledger) -> tuple[str, list[str]]:
        issues = [_with_known_fix(project, i) for i in new_issues(published.items, version, ledger.issues)]
        raw = append_items(ledger.raw, ("issues",), list(map(_as_entry, issues)), file=ledger.document.file)
        return raw, [issue.id for issue in issues]

    return _edit(project, change, dry_run=dry_run)


def _with_known_fix(project: Project, issue: Issue) -> Issue:
    """`Fixed in 12.4` may name another product's release."""
    if not issue.fixed_in:
        return issue
    reader = VersionReader(project)
    with suppress(InputError):
        if has_reached(fixed := reader.read(issue.fixed_in[0]), reader.read(issue.since)):
            return replace(issue, fixed_in=(fixed.name,))
    return replace(issue, fixed_in=())


def _edit(
    project: Project, change: Callable[[_Ledger], tuple[str, list[str]]], *, dry_run: bool
) -> LedgerEdit:
    files = project.files
    name = files.find_yaml(LEDGER) or f"{LEDGER}.yaml"
    path, label = files.path_to_write(name), files.describe(name)
    ids: list[str] = []

    def read(raw: str) -> _Ledger:
        document = load_yaml(unix_lines(raw), label)
        return _Ledger(raw, document, track(project, document))

    def apply(old: bytes | None) -> bytes | None:
        saved = SavedText("") if old is None else decode_file(old, label)
        raw, changed = change(read(saved.raw))
        ids[:] = changed
        project.take_warnings()  # The ledger as it will be gives them again, with their lines.
        try:
            warn_of_default_branch(project, read(raw).issues, None)
        except InputError as error:
            # The file was sound, so the fault is in what was given, and on no line that exists.
            raise InputError(error.message, hint=error.hint) from None
        return saved.encode_raw(raw) if changed else None

    earlier = tuple(warning for warning in project.take_warnings() if warning.code != "unknown-version")
    edit = edit_file(path, apply, dry_run=dry_run)
    return LedgerEdit(edit=edit, ids=tuple(ids), warnings=(*earlier, *project.take_warnings()))


def _as_document(given: dict[str, Any]) -> YamlDocument:
    """Arguments as a file would give them, so that the same model checks both."""
    return YamlDocument("", {key: value for key, value in given.items() if value is not None}, {})


def _as_entry(model: Fix) -> dict[str, Any]:
    """The keys that have a value, in reading order. Numbers and versions go on one line."""
    values, fix_keys = {key: value for key, value in vars(model).items() if value}, vars(Fix())
    fix = {key: tuple(dict.fromkeys(values.pop(key))) for key in fix_keys if key in values}
    entry = {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}
    return entry | fix if isinstance(model, Issue) else fix | entry
