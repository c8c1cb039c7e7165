"""Holding a release's changes against one diff of its two end trees."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from relnotes.formats.phrases import first_few
from relnotes.history.bookkeeping import Declared, is_support
from relnotes.history.diffs import file_name
from relnotes.model.diffs import Edit, Edits
from relnotes.model.document import Change, ReviewItem
from relnotes.model.history import Harvest, Trace

_NAMED = 3
# Whichever way a doubt about these is settled, users read much the same notes.
_UPKEEP = ("infra", "docs", "deps")
_NO_COMMIT = "No commit of the range explains the difference"
_MERGED = "A merge made changes of its own"
_CANCELLED = "What was reverted or cancelled is not all gone"
_LOST = "This release may lack what the baseline has"


def audit(
    traces: Sequence[Trace],
    changes: Sequence[Change],
    harvest: Harvest,
    between: Edits | None,
    in_scope: Callable[[str], object] | None,
) -> Iterator[ReviewItem]:
    """`between` is that diff; None where it cannot be read."""
    told = [
        (trace, change)
        for trace, change in zip(traces, changes, strict=True)
        if change.status != "noise" and (change.category not in _UPKEEP or change.breaking or change.security)
    ]
    for trace, change in told:
        if trace.doubt:
            yield ReviewItem(id=change.id, code="doubtful-match", message=trace.doubt)
    if between is not None:
        yield from _traceless(told, traces, between, harvest.bookkeeping)
        paths = [edit.path for edit in between if not in_scope or in_scope(edit.path)]
        yield from _unexplained(traces, harvest, paths)


def _traceless(
    told: Sequence[tuple[Trace, Change]], traces: Sequence[Trace], between: Edits, declared: Declared
) -> Iterator[ReviewItem]:
    changed = {edit.path for edit in between}
    names = set(map(file_name, changed))
    blobs = {edit.new for edit in between if edit.new}
    deleted = {edit.path for trace in traces for edit in trace.edits if not edit.new}

    def may_show(edit: Edit, trace: Trace) -> bool:
        """Its file may have moved since, and a batch's part has the paths of its original."""
        if edit.path in changed or edit.new in blobs or (edit.old and edit.new and edit.path in deleted):
            return True
        return (trace.in_batch or not edit.old) and file_name(edit.path) in names

    for trace, change in told:
        if (
            change.status == "listed"
            and not any(may_show(edit, trace) for edit in trace.edits)
            and any(_is_product(edit.path, declared) for edit in trace.edits)
        ):
            message = "It left no trace: its files are the same at both ends of the range."
            yield ReviewItem(id=change.id, code="no-trace", message=message)


def _unexplained(traces: Sequence[Trace], harvest: Harvest, paths: Sequence[str]) -> Iterator[ReviewItem]:
    """One item for each kind of cause, however many changes and files it has."""
    standing = [trace for trace in traces if trace.status != "reverted" and not trace.landing.only_merges]
    explained = {edit.path for trace in standing for edit in trace.edits}
    explained.update(path for trace in standing if not trace.landing.nested for path in trace.landing.paths)
    files = [path for path in paths if path not in explained and _is_product(path, harvest.bookkeeping)]
    if not files:
        return
    causes = {path: (_MERGED, each.name) for each in harvest.landed for path in each.paths}
    causes |= {edit.path: (_CANCELLED, trace.landing.name) for trace in traces for edit in trace.edits}
    causes |= {p: (_LOST, each.name) for each in harvest.baseline if not each.only_merges for p in each.paths}
    by_cause: dict[str, dict[str, str]] = defaultdict(dict)
    for path in files:
        cause, name = causes.get(path, (_NO_COMMIT, ""))
        by_cause[cause][path] = name
    for cause, blamed in by_cause.items():
        who = first_few(list(filter(None, dict.fromkeys(blamed.values()))), _NAMED)
        message = f"{cause}{who and ': ' + who}. See {first_few(list(blamed), _NAMED)}."
        yield ReviewItem(id=None, code="unexplained-file", message=message, subject=next(iter(blamed)))


def _is_product(path: str, declared: Declared) -> bool:
    return not is_support(path, declared) and not path.startswith(".")
