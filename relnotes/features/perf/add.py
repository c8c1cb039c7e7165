"""`perf add`: write the current branch's entry, or bring it up to date."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from relnotes.errors import InputError
from relnotes.features.perf import schema
from relnotes.features.perf.blocks import Block
from relnotes.features.perf.branch import PerfBranch
from relnotes.features.perf.check import unknown_key
from relnotes.features.perf.claims import read_line
from relnotes.features.perf.describe import abridged, describe, describe_files
from relnotes.features.perf.divergence import Divergence, diverge
from relnotes.features.perf.entries import FieldValue, PerfAddition, PerfEntry
from relnotes.features.perf.file_changes import FileChange
from relnotes.features.perf.files import without
from relnotes.features.perf.impact import scenario_types
from relnotes.features.perf.layout import history_edits
from relnotes.features.perf.links import is_placeholder, number_in, valid_number
from relnotes.features.perf.memory import recall, remember
from relnotes.features.perf.merge import conflict_line
from relnotes.features.perf.namesakes import likely_keys
from relnotes.features.perf.repair import history_of, tidied
from relnotes.features.perf.staleness import Facts
from relnotes.features.perf.update import Derived, keys_of_stale_lines, updated_keys, updated_lines
from relnotes.features.perf.writing import append, as_yaml_value, format_entry, require_open_list, with_fields
from relnotes.project.project import PathLike, Project, as_many


def add_perf_entry(
    *,
    base: str | None = None,
    pr: int | None = None,
    messages: Sequence[str] = (),
    keys: Sequence[str] = (),
    fields: Mapping[str, FieldValue] | None = None,
    measured: str | None = None,
    dry_run: bool = False,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
) -> PerfAddition:
    """Record what the work tree changes since its merge base with `base`, by default the default branch.

    `messages` and `keys` are added to what the diff says. `measured` is a line of results, which
    replaces the one from an earlier run.
    """
    project = Project(repo, config=config, offline=offline)
    branch = PerfBranch(project, base)
    asked = PerfEntry(
        keys=_lines(keys),
        description=_lines(messages),
        number=valid_number(pr),
        fields=_typed(fields or {}, branch.settings.extra_fields),
    )
    for key in asked.keys:
        if wrong := unknown_key(key, branch.catalog, branch.impact):
            message, remedy = wrong
            raise InputError(f"--key: {message}", hint=remedy)
    git_dir, name = project.repository.git_dir, project.repository.current_branch or branch.base.sha
    writer = _Writer(project, branch, asked, recall(git_dir, name), _lines(measured or ()))
    edit = branch.edit(writer.write, dry_run=dry_run)
    if writer.entry and not dry_run:
        remember(git_dir, name, writer.derived)
    return PerfAddition(entry=writer.entry, edit=edit, warnings=project.take_warnings())


class _Writer:
    """`write` turns the changelog's text into the new text, and leaves its results in `entry` and `derived`."""

    def __init__(
        self,
        project: Project,
        branch: PerfBranch,
        asked: PerfEntry,
        before: Derived,
        measured: tuple[str, ...],
    ) -> None:
        self._project, self._branch, self._asked, self._measured = project, branch, asked, measured
        self._before = self.derived = before
        self.entry: PerfEntry | None = None

    def write(self, head: str) -> str:
        branch, number = self._branch, self._asked.number
        change = self._divergence(head)
        link = branch.links.to(number) if number and change.added else None
        blocks = [Block(tidied(block, link), block.start, block.line) for block in change.added]
        for block in blocks:
            if block.document is None:
                message, hint = "this branch's entry is not valid YAML", "`relnotes perf check` says why."
                raise InputError(message, file=branch.file, line=block.line, hint=hint)
        own = _own_entry(blocks, number)
        entry = self._entry(own, [key for block in blocks if block is not own for key in block.keys])
        if entry is None:
            return head
        body = self._body(own, entry)
        for fault in schema.faults(Block(body, 0, 1).values, branch.settings.extra_fields):
            raise InputError(
                fault.message, file=branch.file, line=own.line if own else None, hint=fault.remedy
            )

        history = history_of(branch.base_text, head, change)
        if not head.startswith(history) and head:
            self._project.warn(
                "perf-history-restored", f"old bytes of {branch.file} had changed; they are restored"
            )
        bodies = [body if block is own else block.body for block in blocks] if own else [body]
        text = append(history, bodies)
        line = text.count("\n", 0, text.rindex(body)) + 1
        self.entry = Block(body, 0, line).entry(branch.settings.extra_fields)
        self._warn_of_likely_keys([*entry.keys, *(key for block in blocks for key in block.keys)])
        return text

    def _divergence(self, head: str) -> Divergence:
        base, file = self._branch.base_text, self._branch.file
        if line := conflict_line(base, head):
            hint = "Run `relnotes perf resolve`."
            raise InputError("the file has conflict markers", file=file, line=line, hint=hint)
        require_open_list(base, file)
        change = diverge(base, head)
        for problem in history_edits(head, change):
            raise InputError(problem.message, file=file, line=problem.line, hint=problem.remedy)
        if change.revisions:
            hint = "Correct links in a pull request of their own."
            raise InputError(
                "this branch corrects an old link, so it cannot add an entry", file=file, hint=hint
            )
        return change

    def _entry(self, own: Block | None, covered: Sequence[str]) -> PerfEntry | None:
        branch, asked = self._branch, self._asked
        impact, catalog = branch.impact, branch.catalog
        old = own.entry(branch.settings.extra_fields) if own else PerfEntry()
        before = self._before if own else Derived()
        keys = impact.uncovered(covered)
        if not (own or keys or asked.keys):
            self._ask_for_keys()
            return None
        facts = Facts(impact, catalog, (*old.keys, *keys))
        stale = [key for key in keys_of_stale_lines(old, facts) if key not in impact.scripts]
        listed = updated_keys(old, asked, (*before.keys, *stale), keys)
        if not listed:
            hint = "Remove the entry, or name the configs that it is for with --key."
            raise InputError("the configs of this branch's entry no longer differ from the base", hint=hint)
        described = [key for key in impact.covered(listed) if key in keys or key not in impact.keys]
        named = {*asked.keys, *set(old.keys).difference(before.keys)}
        now = Derived(
            keys=tuple(key for key in keys if key not in named),
            lines=tuple(describe(impact, described, listed)),
            measured=self._measured or tuple(line for line in before.measured if line in old.description),
            scenarios=self._scenarios(old, before, listed),
            messages=tuple(dict.fromkeys((*before.messages, *asked.description))),
        )
        lines = updated_lines(old, asked, before, now, facts)
        if not lines:
            if not (files := self._unexplained()):
                raise InputError(
                    "the diff says nothing about these keys", hint="Describe the change with -m."
                )
            lines = tuple(describe_files(files))
            now = replace(now, lines=lines)
        replaced = [line for line in old.description if line not in (*lines, *before.lines, *before.measured)]
        self._warn_of_replaced(replaced, [key for key in listed if key not in (*asked.keys, *described)])
        self.derived = now
        scenarios = {schema.SCENARIOS: now.scenarios} if now.scenarios else {}
        return replace(old, keys=listed, description=lines, fields=old.fields | scenarios | asked.fields)

    def _warn_of_replaced(self, lines: Sequence[str], idle: Sequence[str]) -> None:
        """Nothing remembers who wrote these lines and keys, so a person has the last word."""
        for line in lines:
            self._project.warn("perf-line-replaced", f"this line was out of date, and is replaced: {line}")
        if lines and (keys := [key for key in idle if key in self._branch.catalog]):
            message = f"{abridged(keys)} will run, but did not change; remove any key that is not meant to"
            self._project.warn("perf-idle-key", message)

    def _scenarios(self, old: PerfEntry, before: Derived, listed: Sequence[str]) -> tuple[str, ...]:
        """The `scenario-type` to write; nothing where the entry's is a person's choice."""
        branch, written = self._branch, old.fields.get(schema.SCENARIOS)
        now = scenario_types(branch.impact, branch.catalog, listed, branch.base_text)
        if schema.SCENARIOS in self._asked.fields or (before.scenarios and not written):
            return ()
        if not isinstance(written, tuple) or written == before.scenarios:
            return now
        # In another clone nothing says who wrote it. It follows the diff when the drafted lines have to.
        lines = describe(branch.impact, branch.impact.covered(listed), listed)
        has_moved_on = any(map(read_line, old.description)) and not set(lines) <= set(old.description)
        return now if has_moved_on and before == Derived() else ()

    def _body(self, own: Block | None, entry: PerfEntry) -> str:
        links, number = self._branch.links, self._asked.number
        if own is None:
            return format_entry(replace(entry, link=links.to(number)))
        link = own.link
        if not link or (number and not (number_in(link) == number and links.is_sound(link))):
            link = links.to(number)
            if previous := number_in(own.link):
                self._project.warn(
                    "perf-link-replaced", f"the entry linked to #{previous}; it now links to {link}"
                )
        changes: dict[str, FieldValue] = {
            schema.KEYS: entry.keys,
            schema.DESCRIPTION: entry.description,
            schema.LINK: link,
        }
        fields = {schema.SCENARIOS: self.derived.scenarios} if self.derived.scenarios else {}
        return with_fields(own, changes | fields | self._asked.fields)

    def _unexplained(self) -> list[FileChange]:
        """The changed files that may matter. An untracked one is scratch, unless it is named after a config."""
        branch = self._branch
        scratch = set(branch.untracked).difference(branch.impact.unclaimed_scripts(()))
        return [
            file
            for file in branch.impact.unexplained
            if file.path not in scratch and without([file.path], branch.settings.ignore)
        ]

    def _ask_for_keys(self) -> None:
        impact, asked = self._branch.impact, self._asked
        files, retired = [file.path for file in self._unexplained()], impact.retired
        if files:
            reason = f"no config refers to {abridged(files, 4)}"
        elif retired:
            reason = f"a retired key ({abridged(retired, 4)}) is described, not listed"
        elif asked.description or self._measured:
            reason = "no config changed"
        else:
            return
        likely = list(impact.scripts) or likely_keys([*files, *retired], self._branch.catalog)
        advice = (
            "Likely: " + " ".join(f"--key {key}" for key in likely)
            if likely
            else "perf.paths maps files to keys."
        )
        raise InputError(f"no key can be derived, as {reason}", hint=f"Name the configs with --key. {advice}")

    def _warn_of_likely_keys(self, listed: Sequence[str]) -> None:
        for path, likely in self._branch.impact.unclaimed_scripts(listed).items():
            message = f"{path} changed, and is named like {abridged(likely, 3)}; if it runs there, add --key"
            self._project.warn("perf-likely-key", message)


def _own_entry(blocks: Sequence[Block], number: int | None) -> Block | None:
    """Of the branch's entries, the one to update: the last that awaits this link, else the last."""
    waiting = [block for block in blocks if is_placeholder(block.link) or number_in(block.link) == number]
    return (waiting or blocks)[-1] if blocks else None


def _lines(texts: Sequence[str]) -> tuple[str, ...]:
    flat = (" ".join(text.split()) for text in as_many(texts))
    return tuple(filter(None, flat))


def _typed(fields: Mapping[str, FieldValue], extra: schema.FieldKinds) -> dict[str, FieldValue]:
    kinds = schema.optional_fields(extra)
    found = {}
    for name, given in fields.items():
        if name not in kinds:
            hint = f"The optional fields are {', '.join(kinds)}. Declare others in perf.extra_fields."
            raise InputError(f"unknown field `{name}`", hint=hint)
        value = as_yaml_value(tuple(given) if isinstance(given, list) else given)
        typed = schema.typed(
            [value] if kinds[name] == "list" and isinstance(value, str) else value, kinds[name]
        )
        if typed is None:
            raise InputError(f"`{name}` must be {schema.EXPECTED[kinds[name]]}, not {given!r}")
        found[name] = typed
    return found
