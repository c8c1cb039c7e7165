"""Who contributed to a release for the first time."""

from collections.abc import Sequence
from itertools import chain

from relnotes.history.people import People
from relnotes.model.document import Author, NewContributor
from relnotes.model.history import Entry, Person, Point
from relnotes.workflows.project import Project


def as_author(person: Person) -> Author:
    return Author(name=person.name, login=person.login)


def new_contributors(
    project: Project, baseline: Point | None, entries: Sequence[Entry]
) -> tuple[NewContributor, ...]:
    people = People((author for entry in entries for author in entry.authors), project.categories.bots)
    first: dict[Person, Entry] = {}
    for entry in entries:
        if entry.status == "listed" and not entry.landing.only_merges:
            for person in people.credit(entry.authors):
                first.setdefault(person, entry)
    # A backport's commit may not name its original's author, who has shipped all the same.
    shipped = [author for entry in entries if entry.status == "shipped" for author in entry.authors]
    new = people.newcomers(first, chain(shipped, project.log.people(baseline.sha) if baseline else ()))
    return tuple(
        NewContributor(
            author=as_author(person), number=entry.original or entry.number, commit=entry.landing.sha
        )
        for person, entry in first.items()
        if person in new
    )
