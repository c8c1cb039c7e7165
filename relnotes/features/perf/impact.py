"""Which configs a change touches: through their values, and through the files that they use."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from posixpath import basename

from relnotes.features.perf.catalog import Catalog, ConfigChange, canonical, covers, matching, scenarios_of
from relnotes.features.perf.file_changes import SCRIPTS, FileChange, Setting
from relnotes.features.perf.namesakes import script_users
from relnotes.features.perf.schema import SCENARIOS
from relnotes.formats.globs import tree_matcher
from relnotes.formats.named_files import FileIndex, NamedFile, named_files


@dataclass(frozen=True, slots=True)
class Use:
    """A changed file, as far as one config uses it."""

    file: FileChange
    settings: Sequence[Setting]
    part: str = ""
    scenarios: Sequence[str] = ()
    """Empty for all of the config's."""


@dataclass(frozen=True, slots=True)
class Impact:
    changes: tuple[ConfigChange, ...]
    files: Mapping[str, Sequence[Use]]
    """For a config's key, the changed files that it names, or that the settings give it."""
    scripts: Mapping[str, Sequence[Use]]
    """For a config's key, the changed scripts that are named after it. That is a guess, so it adds no key."""
    unexplained: tuple[FileChange, ...]
    """The changed files that no config names, those scripts among them."""

    @property
    def keys(self) -> tuple[str, ...]:
        """The live configs that an entry should cover."""
        return tuple(dict.fromkeys([*(each.key for each in self.changes if not each.retired), *self.files]))

    @property
    def retired(self) -> tuple[str, ...]:
        return tuple(change.key for change in self.changes if change.retired)

    def uses(self, key: str) -> list[Use]:
        return [*self.files.get(key, ()), *self.scripts.get(key, ())]

    def uncovered(self, patterns: Iterable[str]) -> tuple[str, ...]:
        listed = tuple(patterns)
        return tuple(key for key in self.keys if not covers(listed, key))

    def covered(self, patterns: Iterable[str]) -> tuple[str, ...]:
        """The configs among these of which there is something to say."""
        listed = tuple(patterns)
        return tuple(key for key in dict.fromkeys([*self.keys, *self.scripts]) if covers(listed, key))

    def unclaimed_scripts(self, patterns: Iterable[str]) -> dict[str, list[str]]:
        """The scripts that none of these configs runs, each with the configs that seem to."""
        listed, users = tuple(patterns), dict[str, list[str]]()
        for key, uses in self.scripts.items():
            for use in uses:
                users.setdefault(use.file.path, []).append(key)
        return {path: keys for path, keys in users.items() if not any(covers(listed, key) for key in keys)}

    def scenarios(self, key: str, catalog: Catalog) -> list[str]:
        """Those of a config's scenarios that the change reaches; all where it does not single any out."""
        value = catalog[key].value if key in catalog else None
        known, outside = scenarios_of(value), canonical(_outside_scenarios(value))
        reached = {name for use in self.uses(key) for name in use.scenarios or known}
        for change in (change for change in self.changes if change.key == key):
            before = scenarios_of(change.old)
            is_inside = before and known and canonical(_outside_scenarios(change.old)) == outside
            reached.update(
                n for n in known if not is_inside or canonical(before.get(n)) != canonical(known[n])
            )
        return [name for name in known if name in reached] or list(known)


def scenario_types(impact: Impact, catalog: Catalog, listed: Sequence[str], history: str) -> tuple[str, ...]:
    """An entry's `scenario-type`: the scenarios that its change reaches, so that no other is run.

    Empty where a config has no scenarios, or the repository has only one and never names it.
    """
    reached = [impact.scenarios(key, catalog) for pattern in listed for key in matching(pattern, catalog)]
    if not reached or not all(reached):
        return ()
    names = tuple(dict.fromkeys(name for each in reached for name in each))
    if f"{SCENARIOS}:" in history or names[1:]:
        return names
    return names if any(scenarios_of(config.value).keys() - names for config in catalog.values()) else ()


def _outside_scenarios(config: object) -> object:
    return {**config, "scenarios": None} if isinstance(config, dict) else config


def find_impact(
    changes: Sequence[ConfigChange],
    catalog: Catalog,
    changed: Sequence[FileChange],
    mapped: Mapping[str, Sequence[str]],
    tree: Collection[str],
) -> Impact:
    """`changed` are the files but the catalogs, `mapped` is the `paths` setting, and `tree` all live files."""
    # Few changes touch a file that a config names, and `perf draft` asks about every change of a release.
    index = cache(lambda: FileIndex([*tree, *(file.path for file in changed)]))
    files: dict[str, list[Use]] = {}
    scripts: dict[str, list[Use]] = {}
    unexplained = []
    for file in changed:
        users = _named_by(file.path, catalog, index)
        for key in _mapped_to(file.path, mapped, catalog):
            users.setdefault((key, None), [""])
        for (key, named), scenarios in users.items():
            if (settings := file.settings(named)) is not None:
                use = Use(file, settings, named.part if named else "", scenarios if all(scenarios) else ())
                files.setdefault(key, []).append(use)
        if not users and (settings := file.settings() if file.path.endswith(SCRIPTS) else []) is not None:
            unexplained.append(file)
            if file.path.endswith(SCRIPTS) and file.new is not None:
                for key, scenarios in script_users(file.path, catalog, tree).items():
                    scripts.setdefault(key, []).append(Use(file, settings, scenarios=scenarios))
    return Impact(tuple(changes), files, scripts, tuple(unexplained))


def _named_by(
    path: str, catalog: Catalog, index: Callable[[], FileIndex]
) -> dict[tuple[str, NamedFile | None], list[str]]:
    """Each config that names the file, and how, with the scenarios in which it does; "" is outside any."""
    found: dict[tuple[str, NamedFile | None], list[str]] = {}
    name = basename(path)
    for key, config in catalog.items():
        if name in config.words:
            scenarios = scenarios_of(config.value)
            rest = _outside_scenarios(config.value) if scenarios else config.value
            for scenario, value in {"": rest, **scenarios}.items():
                for named in named_files(value):
                    if path in index().find(named.path, config.file):
                        found.setdefault((key, named), []).append(scenario)
    return found


def _mapped_to(path: str, mapped: Mapping[str, Sequence[str]], catalog: Catalog) -> Iterator[str]:
    for glob, patterns in mapped.items():
        for pattern in patterns if tree_matcher((glob,))(path) else ():
            yield from matching(pattern, catalog) if catalog else [pattern]
