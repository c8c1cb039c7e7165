"""`config.yaml`."""

from typing import Annotated, Literal

from relnotes.features.api.settings import ApiSettings
from relnotes.features.author_notes.settings import NoteSettings, Trackers
from relnotes.features.known_issues.settings import IssueSettings
from relnotes.features.perf.settings import PerfSettings
from relnotes.features.pins.settings import Coupling, DeclaredPin, PinDiscovery, check_declared
from relnotes.formats.fields import After, Many, setting
from relnotes.formats.schema import FileModel
from relnotes.model.forges import ForgeName
from relnotes.outputs.changelog.settings import ChangelogSettings
from relnotes.project.package_settings import DeclaredPackage, each_once


class Settings(FileModel):
    project: str | None = setting(None, description="The name in the heading. By default, the repository's.")
    tag_prefix: str | None = setting(
        None, description="The tag family meant where a version names none, such as `networkx-`."
    )
    packages: Annotated[tuple[DeclaredPackage, ...], After(each_once)] = setting(
        (), description="A monorepo's packages. By default, those of its manifests."
    )
    preset: str | None = setting(None, description="A preset from `categories.yaml`.")
    default_branch: str | None = setting(
        None, description="Where originals land. By default the remote's, else `main` or `master`."
    )
    forge: Literal[ForgeName, "forgejo"] | None = setting(
        None, description="Where the project lives. By default, what its remote or its merges show."
    )
    shipped: Literal["omit", "mark", "list"] = setting(
        "omit",
        description="Changes that the baseline already holds: left out of the sections, marked in them, "
        "or listed like any other.",
    )
    cite: Literal["original", "backport", "both"] = setting(
        "both", description="Which of a backport's numbers the notes print."
    )
    full_list: Literal["auto", "open", "fold", "omit"] = setting(
        "auto", description="How What's Changed prints. `auto` is open up to 150 changes, and folded beyond."
    )
    mark_since_candidate: bool = setting(
        False, description="Whether a final release marks what its last pre-release lacked."
    )
    publish_left_out: bool = setting(
        False, description="Whether `publish` keeps the fold of what was reverted, shipped or left out."
    )
    bilingual: Literal["first", "both"] = setting(
        "first", description="How much of a title in two languages becomes the summary."
    )
    ignore_warnings: Many[str] = setting((), description="Warning codes to leave out.")
    pins: Annotated[tuple[DeclaredPin, ...], After(check_declared)] = setting(
        (), description="Pins to track, beside those that are found."
    )
    requires: tuple[Coupling, ...] = setting((), description="Pins that must move together.")
    pin_discovery: PinDiscovery = setting(default_factory=PinDiscovery, description="How pins are found.")
    notes: NoteSettings = setting(default_factory=NoteSettings, description="How authors' notes are read.")
    trackers: Trackers = setting((), description="Keys such as `KES-124` to turn into links.")
    api: ApiSettings = setting(default_factory=ApiSettings, description="What is read from the code.")
    known_issues: IssueSettings = setting(
        default_factory=IssueSettings, description="How known issues print."
    )
    perf: PerfSettings = setting(default_factory=PerfSettings, description="The perf changelog.")
    changelog: ChangelogSettings = setting(default_factory=ChangelogSettings, description="`CHANGELOG.md`.")
