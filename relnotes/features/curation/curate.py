"""Writing or refreshing a release's curation file."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from relnotes.changes.ranges import describe_range, resolve_range
from relnotes.errors import GitHubError
from relnotes.features.api.in_draft import add_api_changes
from relnotes.features.author_notes.in_draft import noted_changes
from relnotes.features.curation.apply import add_text, apply_rulings, arrange, with_review
from relnotes.features.curation.arrangement import Arrangement
from relnotes.features.curation.file_text import unseen_changes, with_additions
from relnotes.features.curation.files import (
    curation_for,
    new_file,
    own_file,
    read_layer,
    warn_of_default_branch,
)
from relnotes.features.curation.layers import Curation
from relnotes.features.curation.prose import Question, questions, with_answers
from relnotes.features.curation.replies import RefusalError
from relnotes.features.curation.strays import warn_of_strays
from relnotes.features.curation.suggestions import with_suggestions
from relnotes.features.curation.summary import curated_summary
from relnotes.features.highlights.in_draft import largest_themes
from relnotes.features.review.in_draft import add_review
from relnotes.formats.text import decode_file, unix_lines
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.draft import Draft
from relnotes.model.edits import Edit
from relnotes.project.project import PathLike, Project, as_many
from relnotes.storage.files import edit_file, read_bytes

if TYPE_CHECKING:
    from relnotes.features.curation.language_model import LanguageModel

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class CurationUpdate:
    version: str
    edit: Edit
    added: tuple[str, ...]
    """The ids of the changes that the file had not seen."""
    machine_worded: int = 0
    """How many texts the model worded in this run."""
    warnings: tuple[Diagnostic, ...] = ()


def curate(
    version: str,
    *,
    repo: PathLike = ".",
    config: PathLike | None = None,
    offline: bool = False,
    from_ref: str | None = None,
    to_ref: str | None = None,
    paths: Sequence[str] = (),
    preset: str | None = None,
    dry_run: bool = False,
    llm: bool = False,
    llm_url: str | None = None,
    llm_model: str | None = None,
    llm_key: str | None = None,
    llm_timeout: float = 120,
    package: str | None = None,
    api: bool = True,
) -> CurationUpdate:
    """Write the release's curation file, or add to it what is new. With `llm`, a language model words the
    texts that are still as drafted; if it fails, the file is written with what there is before the error."""
    project = Project(repo, config=config, offline=offline, preset=preset, package=package)
    model = None
    if llm:
        from relnotes.features.curation.language_model import find_model

        model = find_model(llm_url, llm_model, llm_key, llm_timeout, project.environment, offline=offline)

    release_range = resolve_range(project, version, from_ref=from_ref, to_ref=to_ref)
    log.info(describe_range(release_range))
    name = own_file(project.files, release_range) or new_file(release_range)
    path, file = project.files.path_to_write(name), project.files.describe(name)
    curation = curation_for(project, release_range)
    warn_of_default_branch(project, release_range)
    changes = noted_changes(project, release_range, curation.corrections, as_many(paths))
    warn_of_strays(project, changes)
    curator = _Curator(
        project, add_review(add_api_changes(project, changes) if api else changes), curation, file
    )
    warnings = project.take_warnings()

    # The model is slow, so it is asked once, however often the file has to be read.
    failure = curator.consult(model, read_bytes(path)) if model else None
    edit = edit_file(path, curator.update, dry_run=dry_run)
    if failure:
        kept = "" if dry_run else f"; {file} keeps the drafted text for what it did not word"
        raise GitHubError(failure.message + kept, hint=failure.hint)
    return CurationUpdate(
        version=release_range.name,
        edit=edit,
        added=curator.added,
        machine_worded=curator.machine_worded,
        warnings=tuple(dict.fromkeys((*warnings, *curator.warnings(edit.new)))),
    )


class _Curator:
    def __init__(self, project: Project, classified: Draft, curation: Curation, file: str) -> None:
        self._project, self._classified, self._curation, self._file = project, classified, curation, file
        self._answers: dict[Question, str] = {}
        self._refusals: list[Diagnostic] = []
        self.added: tuple[str, ...] = ()
        self.machine_worded = 0

    def update(self, old: bytes | None) -> bytes:
        saved = decode_file(old or b"", self._file)
        text = self._with_additions(saved.raw)
        if self._answers:
            curation, drafted, arranged = self._read(text)
            asked = questions(curation.layers, drafted, arranged.highlights)
            answers = {path: self._answers[question] for path, question in asked if question in self._answers}
            text, self.machine_worded = with_answers(text, curation.layers[0], drafted, answers), len(answers)
        return saved.encode_raw(text)

    def consult(self, model: "LanguageModel", old: bytes | None) -> GitHubError | None:
        """Ask until the endpoint fails, and return that failure."""
        curation, drafted, arranged = self._read(
            self._with_additions(decode_file(old or b"", self._file).raw)
        )
        asked = [question for _, question in questions(curation.layers, drafted, arranged.highlights)]
        for count, question in enumerate(asked, 1):
            log.info("Asking for %s (%d of %d).", question.subject, count, len(asked))
            try:
                self._answers[question] = question.put_to(model)
            except RefusalError as refusal:
                message = f"the model's wording of {question.subject} was refused, as {refusal}"
                self._refusals.append(Diagnostic("llm-refused", f"{message}. The drafted text is kept"))
            except GitHubError as error:
                return error
        return None

    def warnings(self, data: bytes | None) -> tuple[Diagnostic, ...]:
        """Of the file as it now is, and not of the steps on the way."""
        project = self._project
        project.take_warnings()
        curation = self._with_own(decode_file(data or b"", self._file).raw)
        add_text(project, apply_rulings(project, self._classified, curation), curation)
        project.warn_all(self._refusals)
        return project.take_warnings()

    def _with_additions(self, text: str) -> str:
        curation, drafted, arranged = self._read(text)
        own, is_new = curation.layers[0], not text.strip()
        self.added = tuple(change.id for change in unseen_changes(own, drafted.release))
        inherited, _ = curated_summary(drafted.release, curation.layers)
        text = with_additions(text, curation.layers, drafted.release, arranged, inherited)
        has_headlines = any(layer.content.headlines is not None for layer in curation.layers)
        themes = largest_themes(self._project, drafted) if is_new and not has_headlines else []
        return with_suggestions(text, with_review(drafted, curation).release, themes, is_new=is_new)

    def _read(self, text: str) -> tuple[Curation, Draft, Arrangement]:
        curation = self._with_own(text)
        drafted = apply_rulings(self._project, self._classified, curation)
        return curation, drafted, arrange(self._project, drafted, curation)

    def _with_own(self, text: str) -> Curation:
        return self._curation.with_own(read_layer(unix_lines(text), self._file))
