"""The page of a release: its outline, with what authors and the code add to it, cut to a length."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from relnotes.model.document import FLAGS, AuthorNote, Change, Headline, Release
from relnotes.render.headings import FLAG_HEADINGS, UPGRADES, heading_of, in_order, shape_of, title_of
from relnotes.render.length import count_words
from relnotes.render.outline import Bullet, Layout, Outline, Section, is_announced, outline, section

WHATS_CHANGED = "What's Changed"
_LONGEST_OPEN_LIST = 150

Bullets = dict[str, list[Bullet]]
"""By their heading."""


class Fit(NamedTuple):
    """What it takes to bring a page within its length."""

    crowded: bool = False
    """Long lists are folded."""
    cut: int = 0
    """This many words of drafted bullets go."""


class Page(NamedTuple):
    layout: Layout
    headlines: tuple[Bullet, ...]
    sections: tuple[Section, ...]
    taken_out: tuple[Change, ...]
    full_list: Literal["open", "fold", "omit"] | None
    """None where the sections are the full list."""
    crowded: bool
    spare_words: int
    """Those of the bullets that could yet be cut."""


def whole_outline(release: Release, shape: str) -> Outline:
    """For a template that prints no full list of its own accord: nothing is cut or left to one."""
    arranged = outline(release, shape)
    return arranged._replace(sections=_sections(release, shape, _with_additions(release, arranged)))


def page(release: Release, shape: str, fit: Fit | None) -> Page:
    """With no `fit`, the long form."""
    arranged = outline(release, shape, has_full_list=True)
    bullets = _with_additions(release, arranged)
    is_cut = fit is not None and _cut(bullets, fit.cut)
    told = {
        id(change)
        for title, found in bullets.items()
        for bullet in found
        for change in bullet.changes
        if title != UPGRADES and not bullet.is_finding
    }
    untold = [c for c in release.changes if is_announced(release, c) and id(c) not in told]
    more = Counter(heading_of(release, change) for change in untold)
    sections = tuple(each._replace(more=more[each.title]) for each in _sections(release, shape, bullets))
    spare = sum(_words(bullet) for each in sections for bullet in _spare(each.title, each.bullets))
    crowded = fit is not None and fit.crowded
    headlines = tuple(_headline(release, headline) for headline in release.headlines)

    is_whole = arranged.layout != "highlights" and len(untold) == len(arranged.taken_out)
    says_all = ("auto", "open") if arranged.layout == "compact" else ("auto",)
    if is_whole and release.full_list in says_all:
        return Page(arranged.layout, headlines, sections, arranged.taken_out, None, crowded, spare)
    full_list = release.full_list
    if fit is None:
        full_list = "open"
    elif full_list == "auto":
        count = sum(is_announced(release, c) or c.status == "noise" for c in release.changes)
        is_long = count > _LONGEST_OPEN_LIST or crowded or (is_cut and arranged.layout != "highlights")
        full_list = "fold" if is_long else "open"
    return Page(
        "patch" if shape == "patch" else "highlights", headlines, sections, (), full_list, crowded, spare
    )


def section_of(release: Release, change: Change) -> str | None:
    """The first heading that a change prints under; None if it is not announced."""
    if not is_announced(release, change):
        return None
    arranged = page(release, shape_of(release), Fit())
    titles = (
        each.title
        for each in arranged.sections
        for bullet in each.bullets
        if change in bullet.changes and each.title != UPGRADES and not bullet.is_finding
    )
    return next(titles, WHATS_CHANGED if arranged.full_list in ("open", "fold") else None)


def _headline(release: Release, headline: Headline) -> Bullet:
    names = headline.ids or tuple(map(str, headline.numbers))
    changes = [c for name in names for c in release.changes if c.id == name and is_announced(release, c)]
    return Bullet(headline.text, None, tuple(changes), wording="person")


def _sections(release: Release, shape: str, bullets: Bullets) -> tuple[Section, ...]:
    chosen = {highlight.section for highlight in release.highlights}
    titles = in_order(release, shape, (title for title in bullets if title in chosen), bullets)
    return tuple(section(title, bullets[title]) for title in titles)


def _with_additions(release: Release, arranged: Outline) -> Bullets:
    bullets: Bullets = defaultdict(list, {each.title: list(each.bullets) for each in arranged.sections})
    for title, bullet in _further_notes(release):
        bullets[title].append(bullet)
    _add_upgrades(release, bullets)
    if release.api_changes:
        _add_findings(release, bullets)
    return {title: _each_note_once(found) for title, found in bullets.items()}


def _further_notes(release: Release) -> Iterator[tuple[str, Bullet]]:
    """A change's first note is its summary. Each other one has a bullet, as has a note with no change."""
    for change in release.changes:
        for note in change.notes[1:] if is_announced(release, change) and not change.taken_out else ():
            yield _heading_for(release, note, change), Bullet(note.text, None, (change,), essential=True)
    for note in release.orphan_notes:
        yield (
            _heading_for(release, note, None),
            Bullet(note.text, None, (), numbers=note.numbers, essential=True),
        )


def _heading_for(release: Release, note: AuthorNote, change: Change | None) -> str:
    if note.category in FLAGS:
        # A person may have ruled that it is not.
        if change is None or getattr(change, note.category):
            return FLAG_HEADINGS[note.category]
    elif note.category:
        return title_of(release, note.category)
    return heading_of(release, change) if change else title_of(release, "other")


def _each_note_once(bullets: Sequence[Bullet]) -> list[Bullet]:
    """Changes that share a note share its bullet."""
    merged: dict[object, Bullet] = {}
    for place, bullet in enumerate(bullets):
        is_note = any(note.text == bullet.text for change in bullet.changes for note in change.notes)
        key = bullet.text if is_note else place
        if first := merged.get(key):
            changes = {id(change): change for change in (*first.changes, *bullet.changes)}
            upgrades = tuple(dict.fromkeys((*first.upgrades, *bullet.upgrades)))
            bullet = first._replace(changes=tuple(changes.values()), is_change=False, upgrades=upgrades)
        merged[key] = bullet
    return list(merged.values())


def _add_upgrades(release: Release, bullets: Bullets) -> None:
    """Under a change's bullet where that is on top already, else under Upgrade Notes."""
    waiting = {id(c): c for c in release.changes if c.upgrade and is_announced(release, c)}
    for title in (*FLAG_HEADINGS.values(), UPGRADES):
        for place, bullet in enumerate(bullets.get(title, ())):
            texts = [change.upgrade for change in bullet.changes if waiting.pop(id(change), None)]
            unsaid = dict.fromkeys(text for text in texts if text and text not in bullet.text)
            bullets[title][place] = bullet._replace(upgrades=tuple(unsaid))
    for change in waiting.values():
        upgrades = (change.upgrade,) if change.upgrade and change.upgrade not in change.summary else ()
        bullets[UPGRADES].append(Bullet(change.summary, change.scope, (change,), True, upgrades=upgrades))


def _add_findings(release: Release, bullets: Bullets) -> None:
    """What the code lost goes on top, and what it gained beside the change that added it."""
    from relnotes.render.api_lines import added_names, api_lines

    added = added_names(release)
    for found in bullets.values():
        for place, bullet in enumerate(found):
            if bullet.wording == "drafted" and not bullet.essential and not bullet.upgrades:
                names = (added.get(change.id) for change in bullet.changes)
                found[place] = bullet._replace(added=next(filter(None, names), ""))
    for line in api_lines(release):
        found = bullets[line.title]
        # A lost setting says more than a bare title does.
        bare = (at for at, b in enumerate(found) if b.is_change and not b.essential and not b.upgrades)
        place = next(bare, len(found)) if line.is_setup else len(found)
        found.insert(place, Bullet(line.text, None, line.changes, added=line.added, is_finding=True))


def _cut(bullets: Bullets, words: int) -> bool:
    """Drops drafted bullets from the ends of the sections, of each in proportion. Whether any went."""
    queue = []
    for title, found in bullets.items() if words else ():
        spare = _spare(title, found)
        queue += [(-at / len(spare), -_words(b), title, id(b)) for at, b in enumerate(spare, 1)]
    queue.sort(key=lambda row: row[:3])
    dropped = set()
    for _, saved, _, bullet_id in queue:
        if words > 0:
            words += saved
            dropped.add(bullet_id)
    for title, found in bullets.items():
        bullets[title] = [bullet for bullet in found if id(bullet) not in dropped]
    return bool(dropped)


def _spare(title: str, bullets: Sequence[Bullet]) -> list[Bullet]:
    """A section keeps its first bullet."""
    if title == UPGRADES or title in FLAG_HEADINGS.values():
        return []
    return [bullet for bullet in bullets[1:] if bullet.wording == "drafted" and not bullet.essential]


def _words(bullet: Bullet) -> int:
    """As a patch prints it, at its longest: cutting too little takes another round, and loses nothing."""
    credits = " ".join(f"# by {a.login or a.name}" for change in bullet.changes[:1] for a in change.authors)
    return count_words(f"- {bullet.area or ''} {bullet.text} {bullet.added} {credits}") + len(
        bullet.changes[1:]
    )
