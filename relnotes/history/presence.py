"""Whether a release holds one given pull request, however long ago it landed.

`reconcile` decides, as it does for the notes. It is shown only the landings that could bear on the
answer, so that asking about a hundred releases costs little more than asking about one.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from relnotes.history.fingerprints import own_commits
from relnotes.history.likeness import gist
from relnotes.history.reconcile import reconcile
from relnotes.history.spellings import Spellings
from relnotes.model.history import SHORT_SHA, Corrections, Delta, Entry, Harvest, Landing

_NAME = re.compile(rf"(?<=[#(/-])([0-9]++)\b|\b([0-9a-f]{{{SHORT_SHA}}})")


@dataclass(frozen=True, slots=True)
class Presence:
    held: bool = False
    via: str | None = None
    """The landing that brought it, where that is known."""
    undone: str | None = None
    """Why a change that landed is not in force."""


def names_in(landing: Landing) -> frozenset[str]:
    """The numbers and short shas that its messages may be citing."""
    text = "\n".join(f"{commit.subject}\n{commit.body}" for commit in landing.commits)
    return frozenset(number or sha for number, sha in _NAME.findall(text))


def own_names(landing: Landing) -> set[str]:
    return {str(landing.number), *(commit.sha[:SHORT_SHA] for commit in landing.commits)}


def landings_of(number: int, landings: Iterable[Landing], spellings: Spellings) -> list[Landing]:
    """Those that landed the pull request; where there are none, those that say they backport it."""
    landings = list(landings)
    return [landing for landing in landings if landing.number == number] or [
        landing
        for landing in landings
        if any(c.number == number and c.trust == "always" for c in spellings.backport_claims(landing))
    ]


def with_originals(fix: Landing, landings: Sequence[Landing], spellings: Spellings) -> list[Landing]:
    """A landing, and whatever it claims to backport."""
    claims = spellings.backport_claims(fix)
    claimed = {str(claim.number or (claim.sha or "")[:SHORT_SHA]) for claim in claims}
    return [fix, *(other for other in landings if claimed and not claimed.isdisjoint(own_names(other)))]


def bearing_on(
    seeds: Sequence[Landing],
    landings: Sequence[Landing],
    cited: Mapping[str, frozenset[str]],
    deltas: Mapping[str, Delta],
    spellings: Spellings,
) -> list[Landing]:
    """The landings that could be a pick, a revert or a re-landing of a seed.

    `cited` has each landing's `names_in`. `deltas` need only cover commits that touch the seeds' files.
    """

    def file_sets(landing: Landing) -> set[tuple[str, ...]]:
        return {deltas[c.sha].paths for c in own_commits(landing) if c.sha in deltas} - {()}

    names = {name for seed in seeds for name in own_names(seed)} - {"None"}
    gists = {gist(spellings.unwrap(seed.title)[0]) for seed in seeds}
    same_files = {paths for seed in seeds for paths in file_sets(seed)}
    files = {path for paths in same_files for path in paths}
    found = []
    for landing in landings:
        title, touched = gist(landing.title), file_sets(landing)
        if landing in seeds or not names.isdisjoint(cited[landing.sha]) or any(g in title for g in gists):
            # A revert of a backport may name only the backport.
            names |= own_names(landing) - {"None"}
            found.append(landing)
        elif not same_files.isdisjoint(touched) or (
            any(not files.isdisjoint(paths) for paths in touched)
            and spellings.undoing(spellings.unwrap(landing.title)[0], landing)
        ):
            found.append(landing)
    return found


def presence(
    number: int, fix: Landing, sides: Harvest, spellings: Spellings, corrections: Corrections
) -> Presence:
    """`sides.landed` is what the release reaches, and `sides.upstream` what it does not."""
    entries = reconcile(sides, spellings, "", corrections)
    known = [entry for entry in entries if _is_known_as(number, entry)]
    # What came before is left out: a fix that is itself a revert would cancel against its target.
    firsts = {landing.sha for entry in known for landing in (entry.landing, *entry.repeats)}
    start = next((place for place, landing in enumerate(sides.landed) if landing.sha in firsts), 0)
    question = replace(sides, landed=(fix,), baseline=sides.landed[start:])
    answers = [e for e in reconcile(question, spellings, "", corrections) if number in e.numbers]
    if answers and all(answer.status == "shipped" for answer in answers):
        return Presence(held=True, via=known[-1].landing.name if known else None)
    return Presence(undone=next((e.reason for e in reversed(known) if e.status == "reverted"), None))


def _is_known_as(number: int, entry: Entry | None) -> bool:
    while entry and number not in entry.numbers:
        entry = entry.restores
    return entry is not None
