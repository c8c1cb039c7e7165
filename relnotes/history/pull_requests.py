"""A landing, once its pull request is known."""

from collections.abc import Sequence

from relnotes.formats.release_note import release_note, without_comments
from relnotes.history.people import People
from relnotes.history.references import split_number
from relnotes.history.spellings import Spellings
from relnotes.model.history import Landing, Person
from relnotes.model.pull_requests import Answers, PullRequest


def joined(parts: Sequence[Landing]) -> Landing:
    """One landing for the commits of a rebase merge, or for a merge and those that it brought in."""
    *earlier, last = parts
    if not earlier:
        return last
    rebased = len(last.commits[0].parents) < 2
    shas = {part.sha for part in earlier}
    return last._replace(
        commits=(*last.commits, *(commit for part in earlier for commit in part.commits)),
        # A merge's own author only pressed the button.
        authors=tuple(dict.fromkeys(a for part in (parts if rebased else earlier) for a in part.authors)),
        paths=tuple(sorted({path for part in parts for path in part.paths})) if rebased else last.paths,
        nested=tuple(sha for sha in last.nested if sha not in shas),
        only_merges=False,
        rebased=rebased,
    )


class Describer:
    def __init__(self, answers: Answers, spellings: Spellings, bots: Sequence[str]) -> None:
        self._answers = answers
        self._spellings = spellings
        self._bots = bots

    def with_known_login(self, landing: Landing) -> Landing:
        """With the login of the account that owns the commit's address."""
        links = self._answers.commits.get(landing.sha)
        if not links or not links.login:
            return landing
        author = landing.commits[0].author
        authors = (a._replace(login=links.login) if a == author else a for a in landing.authors)
        return landing._replace(authors=tuple(authors))

    def described(self, landing: Landing, pull: PullRequest) -> Landing:
        body = without_comments(pull.body).strip()
        described = landing._replace(
            number=pull.number,
            title=self._title(landing, pull),
            # A footer such as BREAKING CHANGE may be in the commit's message alone.
            body=body if landing.body in body else f"{body}\n\n{landing.body}".strip(),
            branch=landing.branch or pull.head_branch,
            labels=pull.labels,
            note=release_note(pull.body),
            closes=pull.closes,
            base_branch=pull.base_branch,
        )
        is_squash = landing.number == pull.number and [c.sha for c in landing.commits] == [pull.merge_commit]
        return described._replace(authors=self._authors(described, pull.author, is_squash=is_squash))

    def _title(self, landing: Landing, pull: PullRequest) -> str:
        """The current title, unless git's alone says what the change backports or reverts."""
        bare, number = split_number(pull.title, self._spellings.slug)
        title = bare if number == pull.number else pull.title
        if not title or landing.rebased or landing.only_merges:
            return title or landing.title
        if self._spellings.undo_depth(landing.title) and not self._spellings.undo_depth(title):
            return landing.title
        return landing.title if self._cites(landing.title, pull) and not self._cites(title, pull) else title

    def _cites(self, title: str, pull: PullRequest) -> bool:
        """Whether a title names an original: outright, or as a pull request into another branch."""
        for claim in self._spellings.unwrap(title)[1]:
            cited = self._answers.pull_request(claim.number)
            is_elsewhere = cited and cited.merged and cited.base_branch != pull.base_branch
            if claim.number != pull.number and (claim.trust == "always" or is_elsewhere):
                return True
        return False

    def _authors(self, landing: Landing, login: str | None, *, is_squash: bool) -> tuple[Person, ...]:
        """Give the login to the one of git's authors who opened the pull request, or else add that person."""
        authors = tuple(dict.fromkeys(landing.authors))
        if login is None:
            return authors
        opener = Person(login, login=login)
        people = People((opener, *authors), self._bots)

        def is_bot(person: Person) -> bool:
            return people.is_bot(people.credit([person])[0])

        same_kind = [author for author in authors if is_bot(author) == is_bot(opener)]
        found = next((author for author in authors if _goes_by(author, login)), None)
        if not found and is_squash and authors[0] in same_kind:
            # GitHub makes the opener a squash's author, so another login in the address is a former one.
            found = authors[0]
        if not found and self._spellings.backport_claims(landing) and authors:
            return authors  # Who opens a backport carries someone else's commits.
        if not found and same_kind and same_kind[0].login is None and not is_squash:
            found = same_kind[0]
        others = tuple(author for author in authors if author != found)
        return (found._replace(login=login) if found else opener, *others)


def _goes_by(person: Person, login: str) -> bool:
    names = [person.login] if person.login else [person.name, person.email.partition("@")[0]]
    return any(
        name.casefold() in (login.casefold(), login.casefold().removesuffix("[bot]")) for name in names
    )
