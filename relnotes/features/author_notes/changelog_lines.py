"""The lines that a range added to a changelog, each traced to the commit that first wrote it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice

from relnotes.features.author_notes.citations import with_cited_numbers
from relnotes.features.author_notes.entries import likeness, words
from relnotes.features.author_notes.ownership import is_about_notes
from relnotes.features.author_notes.places import changelogs_among
from relnotes.features.author_notes.span import Found, Span
from relnotes.features.author_notes.upcoming import upcoming_lines, version_in
from relnotes.formats.seal import SEAL
from relnotes.formats.text import decode_file, over_the_limit, within_changelog_lines
from relnotes.formats.titles import is_release_title
from relnotes.git.checkout import read_versions
from relnotes.git.file_edits import LineEdit, line_edits
from relnotes.history.bookkeeping import is_a_releases_page
from relnotes.limits import MAX_CHANGELOG_BYTES, MAX_NOTE_BYTES, MAX_RELEASE_NOTES_BYTES
from relnotes.model.history import Trace
from relnotes.model.versions import Tag
from relnotes.project.project import Project

_BULLET = re.compile(r"\s*+[-*+•] ")
_SAME_LINE = 0.6
_MOST_COMPARISONS = 200_000
_MOST_UPCOMING = 300
_A_WHOLE_SECTION = 5
# A project that writes this share of its entries ahead of the release keeps its changelog as it goes.
_AS_IT_GOES = 0.25


def changelog_lines(
    project: Project, span: Span, path: str, collectors: Collection[str], *, beside_fragments: bool
) -> list[Found]:
    """`collectors` wrote fragments into it. Where there are fragments, any commit without code may have."""
    baseline, version = span.range.baseline, span.range.version
    left_behind = _left_behind(span, path)
    shas = [span.tip, *([baseline.sha] if baseline else []), *sorted(left_behind)]
    texts = {
        sha: within_changelog_lines(decode_file(data, path, limit=MAX_CHANGELOG_BYTES).text, path)
        for (sha, _), data in read_versions(project.repository, [(sha, path) for sha in shas]).items()
    }
    old_text = texts.get(baseline.sha, "") if baseline else ""
    lines = list(
        upcoming_lines(texts.get(span.tip, ""), path, partial(_is_released, project, span, old_text))
    )
    edits = list(line_edits(project.repository, span.shas, path)) if lines else []
    writers = _writers(edits, {_key(line) for line in old_text.split("\n")})
    # A section that ends in a seal is relnotes' own writing.
    generators = {*collectors, *(sha for sha, edit in edits if any(map(SEAL.fullmatch, edit.added)))}
    found, room = [], MAX_RELEASE_NOTES_BYTES
    for entry, section in lines:
        writer = writers.get(_key(entry.text.partition("\n")[0]), "")
        is_this_release = version and section and section.order == version.order
        if (writer is None and not is_this_release) or writer in generators:
            continue
        if (size := len(entry.text.encode())) > MAX_NOTE_BYTES:
            project.warn(
                "unreadable-note", f"{path}:{entry.line}: the entry {over_the_limit(MAX_NOTE_BYTES)}"
            )
        elif (room := room - size) < 0:
            said = (
                f"the sum of the entries {over_the_limit(MAX_RELEASE_NOTES_BYTES)}, so the rest are left out"
            )
            project.warn("unreadable-note", f"{path}:{entry.line}: {said}")
            break
        else:
            found.append(Found(with_cited_numbers(entry), writer or None))
    ahead = _ahead_of_the_release(span, found, edits)
    if beside_fragments or is_a_releases_page(path):
        found = ahead = [each for each in ahead if _has_code(span.trace_of(each.added_by or ""))]
    found = found if ahead and len(ahead) >= _AS_IT_GOES * len(found) else ahead
    return [*_out_of_batches(project, span, found, path), *_borrowed(project, left_behind, texts, path)]


def _is_released(project: Project, span: Span, old_text: str, section: Tag) -> bool:
    """Where the baseline is no version's tag, a section is if it is tagged and the baseline's changelog has it."""
    baseline = span.range.baseline
    if baseline and baseline.name in project.repository.tag_names and (released := version_in(baseline.name)):
        return section.order <= released.order
    heading = rf"(?m)^\W*+(?:\w+ )?v?{re.escape(section.version)}(?![.\w])"
    is_tagged = any(tag.order == section.order for tag in project.tags(span.range.family))
    return is_tagged and bool(re.search(heading, old_text))


def _ahead_of_the_release(span: Span, found: list[Found], edits: list[tuple[str, LineEdit]]) -> list[Found]:
    """The lines that came before a commit cut the release, or came later with code."""
    releasing = {sha for sha, edit in edits if _cuts_a_release(span.trace_of(sha), edit)}
    order = {sha: place for place, (sha, _) in enumerate(edits)}
    cut = min((order[sha] for sha in releasing), default=len(order))
    return [
        each
        for each in found
        if (sha := each.added_by)
        and sha not in releasing
        and (order[sha] < cut or _has_code(span.trace_of(sha)))
    ]


def _out_of_batches(project: Project, span: Span, found: list[Found], path: str) -> list[Found]:
    """A line that came with a batch of backports was first written by one of their originals."""
    sources = (trace.source for trace in span.traces if trace.in_batch)
    shas = [commit.sha for source in sources if source and path in source.paths for commit in source.commits]
    lines = [
        (words(line), sha) for sha, edit in line_edits(project.repository, shas, path) for line in edit.added
    ]

    def traced(each: Found) -> Found:
        if len(span.holders.get(each.added_by or "", ())) < 2:
            return each
        own = words(each.entry.text.partition("\n")[0])
        score, sha = max((likeness(own, line), sha) for line, sha in lines)
        return each._replace(added_by=sha) if score >= _SAME_LINE else each

    return list(map(traced, found)) if lines else found


def _key(line: str) -> str:
    return " ".join(line.lstrip(" \t-*+•\ufeff").split())


def _writers(edits: Iterable[tuple[str, LineEdit]], old: set[str]) -> dict[str, str | None]:
    """For each line, who first wrote it or the line that it rewords. None for what the baseline has."""
    writers: dict[str, str | None] = dict.fromkeys(old)
    for sha, edit in edits:
        added, removed = (dict.fromkeys(filter(None, map(_key, side))) for side in (edit.added, edit.removed))
        gone = {line: words(line) for line in removed if line not in added}
        may_compare = len(gone) * len(added) <= _MOST_COMPARISONS
        for line in (line for line in added if line not in writers):
            new = words(line)
            scores = ((likeness(new, each), was) for was, each in gone.items() if may_compare)
            score, was = max(scores, default=(0, ""))
            writers[line] = writers.get(was, sha) if score >= _SAME_LINE else sha
    return writers


def _cuts_a_release(trace: Trace, edit: LineEdit) -> bool:
    headings = (line for line in edit.added if not _BULLET.match(line) and not line.startswith(" "))
    opened = {version_in(line[:40]) for line in headings if "unreleased" not in line.lower()} - {None}
    is_whole = sum(bool(_BULLET.match(line)) for line in edit.added) >= _A_WHOLE_SECTION
    is_named = is_release_title(trace.title) or version_in(trace.title) in opened
    is_named = is_named or is_about_notes(trace.title)
    return bool(opened) and (is_whole or is_named or not _has_code(trace))


def _has_code(trace: Trace) -> bool:
    return len(changelogs_among(trace.landing.paths)) < len(trace.landing.paths)


def _left_behind(span: Span, path: str) -> dict[str, list[str]]:
    """The originals whose lines their backports did not bring, each with its commits."""
    sources = (trace.source for trace in span.backports if path not in trace.landing.paths)
    return {
        source.sha: [commit.sha for commit in source.commits]
        for source in sources
        if source and path in source.paths
    }


def _borrowed(
    project: Project, originals: Mapping[str, list[str]], texts: Mapping[str, str], path: str
) -> Iterator[Found]:
    edits = dict(line_edits(project.repository, [sha for shas in originals.values() for sha in shas], path))
    for original, shas in originals.items():
        writers = _writers([(sha, edits[sha]) for sha in shas if sha in edits], set())
        for entry, _ in islice(
            upcoming_lines(texts.get(original, ""), path, lambda _: False), _MOST_UPCOMING
        ):
            if writers.get(_key(entry.text.partition("\n")[0])) and len(entry.text) <= MAX_NOTE_BYTES:
                yield Found(with_cited_numbers(entry), original, is_borrowed=True)
