"""The review list as an inbox: what accepting each item means, and closing it."""

from collections import defaultdict
from typing import Any, NamedTuple

from relnotes.editor import requests
from relnotes.editor.file_editor import FileEditor
from relnotes.editor.rulings import own_rulings, rule
from relnotes.editor.view import View
from relnotes.features.review import codes
from relnotes.model.document import Change, ReviewItem
from relnotes.render.headings import title_of

_FLAGGING = {
    codes.MAYBE_BREAKING: ("breaking", "Mark as breaking"),
    codes.MAYBE_SECURITY: ("security", "Mark as a security fix"),
    codes.MAYBE_DEPRECATED: ("deprecation", "Mark as a deprecation"),
}


class Proposal(NamedTuple):
    label: str
    ruling: dict[str, Any]
    """Empty where the notes already say it, and the item has only to be closed."""


def key_of(item: ReviewItem) -> str:
    return f"{item.id or 'release'} {codes.dismissal(item)}"


def proposal(view: View, item: ReviewItem) -> Proposal:
    change = _change_of(view, item)
    if change and item.code in _FLAGGING:
        flag, label = _FLAGGING[item.code]
        return Proposal(label, {flag: True})
    if change and item.code == codes.GUESSED_SECTION:
        return Proposal(f"Keep in {title_of(view.release, change.category)}", {"category": change.category})
    if change and item.code == codes.AFFECTS_USERS:
        if change.upgrade:
            return Proposal("Keep its upgrade note", {})
        if len((change.affects_users or "").split()) > 1:
            return Proposal("Print as an upgrade note", {"upgrade": change.affects_users})
    return Proposal("Mark as checked", {})


def close_items(view: View, file: FileEditor, edit: requests.Review) -> None:
    """An item that is closed already is passed over."""
    wanted, own = set(edit.keys), own_rulings(view)
    rulings: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    of_release = []
    for item in (item for item in view.release.review if key_of(item) in wanted):
        change = _change_of(view, item)
        if change is None:
            of_release.append(codes.dismissal(item))
        elif edit.op == "accept" and (ruling := proposal(view, item).ruling):
            rulings[change.id] |= ruling
        else:
            earlier = own[change.id][1].dismiss if change.id in own else None
            closed = rulings[change.id].get("dismiss") or (earlier if isinstance(earlier, tuple) else ())
            rulings[change.id]["dismiss"] = tuple(dict.fromkeys((*closed, item.code)))
    rule(view, file, rulings)
    file.change_list("dismiss", add=of_release)


def _change_of(view: View, item: ReviewItem) -> Change | None:
    return next(iter(view.index.named(item.id or "")), None)
