"""What one bullet prints as today. A person's text stays as it is; the tool's follows its changes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from relnotes.features.curation.names import ChangeIndex
from relnotes.features.curation.schema import Bullet
from relnotes.features.curation.wording import has_lost_numbers, has_persons_area, has_setting, wording_of
from relnotes.model.document import Change, Highlight, Release, citing
from relnotes.model.draft import Draft
from relnotes.render.headings import ON_TOP, heading_of, own_bullet
from relnotes.render.outline import is_announced

_REMARKS = "Notes"


@dataclass(frozen=True, slots=True)
class Drafter:
    bullets: Callable[[Sequence[Change]], Sequence[Highlight]]
    """Selects and groups."""
    group: Callable[[Sequence[Change], str | None], Highlight]
    """Words these changes as one bullet, under an area."""


def default_section(release: Release, changes: Sequence[Change]) -> str:
    """For a bullet that names none."""
    return heading_of(release, changes[0]) if changes else _REMARKS


class Reviser:
    def __init__(self, ruled: Draft, index: ChangeIndex, drafter: Drafter | None) -> None:
        self._ruled, self._release, self._index, self._drafter = ruled, ruled.release, index, drafter

    def follow(
        self, bullet: Bullet, names: Sequence[str], titles: Mapping[str, str | None]
    ) -> Iterator[Highlight]:
        """`names` are those of its numbers that it may still cite, and `titles` what they were titled."""
        changes = [change for change in self._index.all_named(names) if is_announced(self._release, change)]
        wording, section = wording_of(bullet.text, bullet.wording), self._section(bullet, changes)
        highlight = citing(
            changes, section=section, text=bullet.text, area=bullet.area or None, wording=wording
        )
        if wording == "person" and (changes or not names):
            yield highlight
        elif changes:
            is_outdated = has_lost_numbers(bullet) or any(
                not (named := self._index.named(name))
                or any(c.id not in highlight.ids or titles.get(name) not in (None, c.title) for c in named)
                for name in bullet.numbers
            )
            parts = [changes]
            if wording == "drafted" and changes[1:] and "; " in bullet.text:
                # As 0.1.0 drafted it: it may cite more than it names, and with no area its changes are strangers.
                is_outdated, parts = True, parts if bullet.area else [[change] for change in changes]
            elif wording == "drafted" and not changes[1:] and changes[0].notes:
                is_outdated |= bullet.text != changes[0].summary
            for part in parts:
                for each in self._revised(highlight, part, is_outdated, has_setting(section, bullet.wording)):
                    yield replace(each, area=highlight.area) if has_persons_area(bullet) else each

    def draft(self, changes: Sequence[Change]) -> Iterator[Highlight]:
        for highlight in self._drafter.bullets(changes) if self._drafter and changes else ():
            yield from self._revised(highlight, self._index.all_named(highlight.ids), False, True)

    def again(self, highlight: Highlight, changes: Sequence[Change]) -> Iterator[Highlight]:
        """A drafted bullet, for those of its changes that are left to it."""
        return self._revised(highlight, changes, True, False)

    def _revised(
        self, highlight: Highlight, changes: Sequence[Change], is_outdated: bool, may_move: bool
    ) -> Iterator[Highlight]:
        """A reworded or recategorised change gets a bullet of its own, and the rest are drafted again.

        `may_move` is false where a person chose the bullet's section, which a new category then leaves alone.
        """
        leaving, staying = [], []
        for change in changes:
            heading = heading_of(self._release, change)
            moves = may_move and change.id in self._ruled.moved and heading != highlight.section
            is_reworded = change.id in self._ruled.reworded and highlight.text != change.summary
            if not (moves or is_reworded):
                staying.append(change)
                continue
            alone = own_bullet(self._release, change)
            if len(changes) == 1 and not is_outdated:
                alone = replace(alone, area=highlight.area or alone.area) if is_reworded else highlight
            leaving.append(replace(alone, section=heading if moves else highlight.section))
        if not leaving and not is_outdated:
            yield highlight
        elif staying[1:] and self._drafter:
            yield replace(self._drafter.group(staying, highlight.area), section=highlight.section)
        else:
            yield from (
                replace(own_bullet(self._release, change), section=highlight.section) for change in staying
            )
        yield from leaving

    def _section(self, bullet: Bullet, changes: Sequence[Change]) -> str:
        if not bullet.section:
            return default_section(self._release, changes)
        categories = self._release.categories
        titles = {
            title.casefold(): title for title in (*ON_TOP, *(category.title for category in categories))
        }
        names = {category.name: category.title for category in categories}
        return titles.get(bullet.section.casefold()) or names.get(bullet.section, bullet.section)
