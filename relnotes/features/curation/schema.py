"""`releases/<tag>.yaml`: a person's wording and rulings for one release."""

import re
from typing import Annotated, Any, Literal

from relnotes.formats.fields import After, Before, Many, Number, setting
from relnotes.formats.schema import FileModel, Model
from relnotes.limits import MAX_PR_NUMBER

_SHA = re.compile(r"[0-9a-f]{7,64}")
_NUMBER = re.compile(r"[0-9]{1,10}")
_WORDING = re.compile(r"(drafted|machine|person)( \S+)?")
_NO = frozenset({"none", "false", "no", "off"})
_YES = frozenset({"", "true", "yes", "on"})


def _name(value: Any) -> Any:
    if not isinstance(value, str | int):
        return value
    name = str(value).strip().removeprefix("#").lower()
    if _SHA.fullmatch(name):
        return name
    if _NUMBER.fullmatch(name) and 0 < int(name) <= MAX_PR_NUMBER:
        return str(int(name))
    raise ValueError(f"expected a pull request's number or a commit's sha, not '{str(value)[:60]}'")


def _listed(value: Any) -> Any:
    if not isinstance(value, str | int):
        return value
    return [] if str(value).lower() in _NO else str(value).replace(",", " ").split()


def _hiding(value: Any) -> Any:
    word = value.strip().lower() if isinstance(value, str) else None
    return False if word in _NO else True if word in _YES else value


def _codes(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    switch = _hiding(value)
    return switch if isinstance(switch, bool) else value.replace(",", " ").split()


def _words_or_none(value: Any) -> Any:
    if value is True or (isinstance(value, str) and value.strip().lower() in _YES - {""}):
        raise ValueError("expected what a user must do, in words, or `none`")
    return "" if value is False or (isinstance(value, str) and value.strip().lower() in _NO) else value


def _each_once(value: Any) -> Any:
    """`22` and `"#22"` are different keys to YAML, and one would silently replace the other."""
    if not isinstance(value, dict):
        return value
    first: dict[str, str] = {}
    for key in value:
        if (other := first.setdefault(str(key).strip().removeprefix("#").casefold(), key)) != key:
            raise ValueError(f"'{other}' and '{key}' name the same thing; merge them")
    return {key: {} if ruling is None else ruling for key, ruling in value.items()}


def _wording(text: str) -> str:
    if not _WORDING.fullmatch(text):
        raise ValueError(f"expected drafted, machine or person, not '{text[:60]}'")
    return text


def _one_line(text: str) -> str:
    return " ".join(text.split())


Name = Annotated[str, Before(_name, accepts=lambda _: int | str)]
"""A change's id, the number of the pull request that landed it, or a commit's sha."""
Names = Annotated[tuple[Name, ...], Before(_listed, accepts=lambda _: list[int | str] | int | str)]
Numbers = Annotated[tuple[Number, ...], Before(_listed, accepts=lambda _: list[int | str] | int | str)]
Hiding = Annotated[bool | str, Before(_hiding)]
Markdown = Annotated[str, After(str.strip)]
Line = Annotated[str, After(_one_line)]
Dismissal = Annotated[bool | tuple[str, ...], Before(_codes, accepts=lambda _: bool | list[str] | str)]
Upgrade = Annotated[Markdown, Before(_words_or_none)]
Wording = Annotated[str, After(_wording)]


class Bullet(Model):
    section: Line | None = setting(None, description="Its heading. By default, that of its first change.")
    area: Line | None = setting(None, description="A bold lead-in.")
    text: Markdown = setting(description="Markdown, without the numbers.")
    numbers: Names = setting((), description="The changes that it stands for.")
    after: Names | None = setting(
        None,
        description="With `drafted_bullets: keep`, a change of the drafted bullet that it follows, or `none` to "
        "lead its section. By default it stands in place of the one that it replaces.",
    )
    wording: Wording | None = setting(
        None,
        description="Kept by relnotes: `drafted` or `machine`, and a checksum that shows when the text has "
        "been edited. Without it, or with `person`, the text is a person's.",
    )
    new: bool = setting(False, description="Marks a bullet that a later `curate` added. It has no effect.")


class HeadlineText(Model):
    text: Markdown = setting(description="Markdown, without the numbers.")
    numbers: Names = setting((), description="The changes that it stands for.")


def _as_headlines(value: Any) -> Any:
    items = [value] if isinstance(value, str) else value
    return [{"text": i} if isinstance(i, str) else i for i in items] if isinstance(items, list) else value


Headlines = Annotated[
    tuple[HeadlineText, ...], Before(_as_headlines, accepts=lambda _: list[HeadlineText | str] | str)
]


class _Ruling(Model):
    def stated(self, *but: str) -> dict[str, Any]:
        """The keys that have a value, but for those named."""
        return {key: value for key, value in vars(self).items() if value is not None and key not in but}

    @classmethod
    def _given(cls, data: Any) -> Any:
        """Elsewhere such a key is as good as absent, but `original: null` and `{hide}` mean something."""
        if not isinstance(data, dict):
            return data
        meanings = {"hide": True, "dismiss": True, "original": (), "reverts": ()}
        return super()._given(
            {key: meanings.get(key) if value is None else value for key, value in data.items()}
        )


class ChangeRuling(_Ruling):
    summary: Markdown | None = setting(None, description="Its wording, in Markdown.")
    category: Line | None = setting(None, description="A category's name or title.")
    hide: Hiding | None = setting(
        None, description="`true` or a reason, to print it nowhere. `false` lists a change taken for noise."
    )
    breaking: bool | None = setting(
        None,
        description="Whether it is a breaking change. `false` also drops what the code shows it to break.",
    )
    deprecation: bool | None = setting(
        None,
        description="Whether it is a deprecation. `false` also drops what the code shows it to deprecate.",
    )
    security: bool | None = setting(None, description="Whether it is a security fix.")
    original: Numbers | None = setting(None, description="The pull requests that it backports, or `none`.")
    reverts: Names | None = setting(
        None, description="The changes of this release that it undoes, or `none`."
    )
    shipped: bool | None = setting(None, description="Whether the baseline already holds it.")
    upgrade: Upgrade | None = setting(
        None, description="What a user must do, in Markdown; or `none`, to drop what its author wrote."
    )
    dismiss: Dismissal | None = setting(
        None, description="`true` to close its review items, or the codes of those to close."
    )


class PinRuling(_Ruling):
    note: Markdown | None = setting(None, description="Printed beside the version, in Markdown.")
    value: Line | None = setting(None, description="The version in this release, where it was read wrongly.")
    old: Line | None = setting(None, description="The version in the baseline, where it was read wrongly.")
    hide: Hiding | None = setting(None, description="`true` or a reason, to leave the pin out.")


class CurationFile(FileModel):
    from_ref: str | None = setting(
        None, alias="from", description="The baseline, for every command. `--from` wins."
    )
    to_ref: str | None = setting(None, alias="to", description="Where the range ends, likewise.")
    summary: Markdown | None = setting(None, description="The opening of the notes, in Markdown.")
    summary_wording: Wording | None = setting(
        None, description="Kept by relnotes, as a bullet's `wording` is."
    )
    headlines: Headlines | None = setting(None, description="What leads the notes, after the summary.")
    highlights: tuple[Bullet, ...] | None = setting(None, description="The bullets, in the order they print.")
    drafted_bullets: Literal["keep", "none"] | None = setting(
        None,
        description="`keep` lays `highlights` over the draft, so that the file needs only the bullets that you "
        "changed. `none` starts from a blank page, on which only a person's words print.",
    )
    taken_out: Names = setting((), description="Changes that get no drafted bullet.")
    dropped: Many[Line] | None = setting(
        None,
        description="Sections that get no drafted bullets, and inherited bullets that cite nothing. By default, "
        "those of the latest release candidate that has this key.",
    )
    changes: Annotated[dict[Name, ChangeRuling], Before(_each_once)] = setting(
        default_factory=dict, description="Rulings, by a change's id or the number that landed it."
    )
    pins: Annotated[dict[str, PinRuling], Before(_each_once)] = setting(
        default_factory=dict, description="Rulings, by a pin's name."
    )
    dismiss: Many[Line] = setting(
        (), description="Review items to close: a code for all of its kind, or a code and what one is about."
    )
    passed_over: Names = setting(
        (), description="Kept by relnotes: changes that the draft did not highlight."
    )
    seen: dict[Name, str | None] | None = setting(
        None, description="Kept by relnotes: the changes that are not new, each with the title that it had."
    )
