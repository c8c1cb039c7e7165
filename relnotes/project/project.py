"""A repository with its settings: what every use case starts from."""

import os
import posixpath
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from relnotes.classify.categories import Categories
from relnotes.classify.classifier import Classifier
from relnotes.errors import GitError, InputError
from relnotes.forges.github.session import GitHubSession
from relnotes.forges.hosting import Hosting, find_hosting, for_this_clone
from relnotes.forges.known import forge_named
from relnotes.forges.remote import Remote, home_url
from relnotes.formats.schema import validate
from relnotes.git.commits import CommitLog
from relnotes.git.linked_files import files_under
from relnotes.git.repository import Branch, Repository
from relnotes.history.branches import branch_release
from relnotes.history.families import Families, family_for, stem
from relnotes.history.spellings import Spellings
from relnotes.model.diagnostic import Diagnostic
from relnotes.model.packages import Package
from relnotes.model.versions import Tag
from relnotes.project.categories import project_categories
from relnotes.project.results import Results
from relnotes.project.settings import Settings
from relnotes.storage.user_files import FOLDER, UserFiles, files_on_disk

if TYPE_CHECKING:
    from relnotes.project.packages import Packages

PathLike = str | os.PathLike[str]

_USUAL_DEFAULT_BRANCHES = ("main", "master", "trunk", "develop")


def as_many(texts: Sequence[str]) -> tuple[str, ...]:
    """For the library's arguments, where one string is one item and not its letters."""
    return (texts,) if isinstance(texts, str) else tuple(texts)


class Project:
    def __init__(
        self,
        repo: PathLike = ".",
        *,
        config: PathLike | None = None,
        offline: bool = False,
        preset: str | None = None,
        package: str | None = None,
    ) -> None:
        self.folder = Path(repo)
        """Where the command was run. Relative paths start here."""
        self.repository = Repository(self.folder, offline=offline)
        self.log = CommitLog(self.repository)
        self.offline = offline
        self.environment = dict(os.environ)
        self._config = None if config is None else os.fspath(config)
        self._preset = preset
        self._warnings: list[Diagnostic] = []
        self._taken = 0
        self._files_at: dict[tuple[str, str], UserFiles] = {}
        self._package = package
        self._packages_at: dict[str, Packages] = {}

    def warn(self, code: str, message: str) -> None:
        self._warnings.append(Diagnostic(code, message))

    def warn_all(self, warnings: Iterable[Diagnostic]) -> None:
        self._warnings += warnings

    @contextmanager
    def noting_warnings(self) -> Iterator[list[Diagnostic]]:
        """After the block, the list has the warnings that were given in it."""
        start, given = len(self._warnings), list[Diagnostic]()
        yield given
        given += self._warnings[start:]

    @property
    def every_warning(self) -> tuple[Diagnostic, ...]:
        """Those already taken or ignored too."""
        return tuple(dict.fromkeys(self._warnings))

    def take_warnings(self) -> tuple[Diagnostic, ...]:
        """The warnings since the last call, each once, less those that the settings ignore."""
        ignored = self.settings.ignore_warnings
        warnings, self._taken = self._warnings[self._taken :], len(self._warnings)
        return tuple(warning for warning in dict.fromkeys(warnings) if warning.code not in ignored)

    @cached_property
    def files(self) -> UserFiles:
        """The user's files: from `--config`, else the work tree, else HEAD."""
        work_tree = self.repository.work_tree
        if self._config is None:
            if work_tree and not self._is_left_out(work_tree):
                return files_on_disk(work_tree / FOLDER, FOLDER, within=work_tree)
            return (
                self.files_at("HEAD")
                if self.repository.find("HEAD")
                else UserFiles(FOLDER, (), lambda _: None)
            )
        if (folder := self.folder / self._config).is_dir():
            return files_on_disk(folder, self._config.rstrip("/"))
        ref, colon, path = self._config.partition(":")
        if not colon:
            raise InputError(
                f"there is no folder '{self._config}'", hint="--config takes a folder, or REF:FOLDER."
            )
        files = self.files_at(ref, path)
        if not files.names:
            raise InputError(f"{ref} has no folder '{path}'", hint="--config takes a folder, or REF:FOLDER.")
        return files

    def _is_left_out(self, work_tree: Path) -> bool:
        """Whether a sparse checkout omits the user's files."""
        return (
            self.repository.is_sparse
            and not (work_tree / FOLDER).exists()
            and bool(self.files_at("HEAD").names)
        )

    def files_at(self, ref: str, folder: str = FOLDER) -> UserFiles:
        """The user's files as a commit has them."""
        folder = posixpath.normpath(f"/{folder}").strip("/")
        if (ref, folder) not in self._files_at:
            self._files_at[ref, folder] = self._read_folder(ref, folder)
        return self._files_at[ref, folder]

    def _read_folder(self, ref: str, folder: str) -> UserFiles:
        label = f"{ref}:{folder}"
        try:
            tree = files_under(self.repository, self.repository.sha_of(ref), folder)
        except GitError:
            if not self.repository.is_partial:
                raise
            self.warn("unreadable-file", f"{label} is not in this partial clone, and was not applied")
            tree = {}
        oids = {name: file.oid for name, file in tree.items()}

        @cache
        def blobs_in(subfolder: str) -> dict[str, bytes]:
            return self.repository.objects.blobs(
                oid for name, oid in oids.items() if name.rpartition("/")[0] == subfolder
            )

        def read(name: str) -> bytes | None:
            if tree[name].is_link:
                raise InputError("this link leads to no file of the commit", file=f"{label}/{name}")
            data = blobs_in(name.rpartition("/")[0]).get(oids[name])
            if data is None:
                self.warn(
                    "unreadable-file", f"{label}/{name} is not in this partial clone, and was not applied"
                )
            return data

        return UserFiles(label, oids, read)

    @cached_property
    def settings(self) -> Settings:
        return validate(Settings, self.files.yaml("config"))

    @cached_property
    def categories(self) -> Categories:
        return project_categories(
            self.repository, self.files, self._preset or self.settings.preset, self.warn
        )

    @cached_property
    def results(self) -> Results:
        return Results(self)

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier(self.categories, bilingual=self.settings.bilingual)

    @cached_property
    def spellings(self) -> Spellings:
        slug = self.remote.slug if self.remote else None
        return Spellings(self.categories.backports, self.categories.reverts, slug, self.hosting.forge)

    @cached_property
    def hosting(self) -> Hosting:
        named = forge_named(self.settings.forge) if self.settings.forge else None
        urls = [home_url(url, self.repository.rewritten(url)) for url in self.repository.remotes.values()]
        environment = for_this_clone(self.environment, urls, self.warn)
        return find_hosting(urls, environment, named, self.log.latest_messages)

    @property
    def remote(self) -> Remote | None:
        return self.hosting.home

    @cached_property
    def github(self) -> GitHubSession:
        return GitHubSession(self.hosting, self.environment, self.warn, offline=self.offline)

    @property
    def name(self) -> str | None:
        remote = self.remote or self.hosting.on_github
        return self.settings.project or (remote.name if remote else None)

    @cached_property
    def families(self) -> Families:
        def package_name(family: str) -> str | None:
            package = self.packages_at().of_family(family) if family else None
            return package and package.name

        return Families(self.repository.tag_names, lambda: self.name, package_name)

    @cached_property
    def main_family(self) -> str:
        """The family of the project's own releases."""
        prefix = self.settings.tag_prefix
        return self.families.main if prefix is None else family_for(prefix)

    def is_main_line(self, family: str) -> bool:
        """Whether it is the main family, under this prefix or an earlier one."""
        return family == self.main_family or family in self.families.spellings(self.main_family)

    @property
    def family(self) -> str:
        """The tag family that is meant where none is named."""
        return self.package.family if self.package else self.main_family

    def tags(self, family: str | None = None) -> list[Tag]:
        """A family's tags, with those from before its prefix changed. Lowest first."""
        return self.families.line(self.family if family is None else family)

    @cached_property
    def package(self) -> Package | None:
        """The one that `--package` names."""
        return None if self._package is None else self.packages_at().require(self._package)

    def packages_at(self, sha: str = "HEAD") -> "Packages":
        """Those that the settings declare, else those of that commit's manifests."""
        from relnotes.project.packages import declared_packages, found_packages

        declared = self.settings.packages
        key = "" if declared else sha
        if key not in self._packages_at:
            self._packages_at[key] = (
                declared_packages(declared, self.families.sizes)
                if declared
                else found_packages(self.repository, sha, self.families.sizes, self.warn)
            )
        return self._packages_at[key]

    def package_of(self, family: str, sha: str = "HEAD") -> Package | None:
        """The package that a family's tags release. None where they release the whole repository."""
        if not self.settings.packages:
            is_alone = all(stem(other) in ("", stem(family)) for other in self.families.sizes)
            if not family or (is_alone and self.families.is_the_projects(family)):
                return None
        return self.packages_at(sha).of_family(family)

    @cached_property
    def default_branch(self) -> Branch | None:
        repository = self.repository
        if named := self.settings.default_branch:
            if branch := repository.branch_tip(named):
                return branch
            self.warn("no-default-branch", f"this clone has no branch '{named}', which default_branch names")
        # A clone takes its remote's HEAD from whatever was checked out there, which may be any branch.
        remotes = [
            name
            for name in repository.remote_default_branches
            if not branch_release(name) and "/" not in name
        ]
        usual = list(_USUAL_DEFAULT_BRANCHES)
        if not remotes and all(tips := [repository.branch_tip(name) for name in ("main", "master")]):
            # A renaming, done or given up, leaves one of the two behind.
            main, master = (repository.resolve(tip.sha).time for tip in filter(None, tips))
            usual.insert(0, "master" if master > main else "main")
        names = (*remotes, *usual, repository.current_branch)
        return next(filter(None, (repository.branch_tip(name) for name in names if name)), None)

    @property
    def guesses_default_branch(self) -> bool:
        """Whether the current branch stands in, for want of any other."""
        known = (
            self.settings.default_branch,
            *self.repository.remote_default_branches,
            *_USUAL_DEFAULT_BRANCHES,
        )
        return self.default_branch is not None and self.default_branch.name not in known
