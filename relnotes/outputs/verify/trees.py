"""A second opinion from the files: are a change's lines where its history says?"""

from collections.abc import Sequence

from relnotes.changes.harvest import diffs_of
from relnotes.errors import GitError
from relnotes.history.relatives import carriers
from relnotes.history.trees import Question, holds
from relnotes.model.draft import Draft
from relnotes.model.history import Landing, Point, Trace
from relnotes.project.project import Project


def signs_of_presence(project: Project, drafted: Draft, absent: Sequence[Landing]) -> dict[str, str]:
    """By a landing's sha, what speaks against its absence."""
    paths = {path for landing in absent for path in landing.paths}
    near = {
        trace.landing.sha: trace.landing
        for trace in drafted.traces
        if trace.status != "reverted" and not paths.isdisjoint(trace.landing.paths)
    }
    try:
        deltas = project.log.deltas(commit for each in (*absent, *near.values()) for commit in each.commits)
    except GitError:
        if not project.repository.is_partial:
            raise
        return {}
    diffs = diffs_of(project, deltas)
    questions = [Question(drafted.range.head.sha, diffs.of(landing)) for landing in absent]
    answers = holds(diffs, questions)
    carrying = carriers({at: each.edits for at, each in enumerate(questions)}, list(near.values()), diffs)
    signs = {}
    for at, (landing, question) in enumerate(zip(absent, questions, strict=True)):
        if answers[question]:
            signs[landing.sha] = "its lines are there"
        elif answers[question] is None and carrying[at]:
            signs[landing.sha] = f"{near[min(carrying[at])].name} has most of its lines"
    return signs


def signs_of_absence(project: Project, baseline: Point, shipped: Sequence[Trace]) -> dict[str, str]:
    """Likewise, what speaks against its having shipped: a backport may have taken only a part."""
    questions = {trace.landing.sha: Question(baseline.sha, trace.edits) for trace in shipped}
    answers = holds(diffs_of(project, {}), questions.values())
    return {
        sha: f"{baseline.name} lacks its lines" for sha, each in questions.items() if answers[each] is False
    }
