"""Which of a repository's files are code that it ships, and what each is imported as."""

from collections.abc import Collection

from relnotes.formats.patterns import lazy_pattern

_NEVER_SHIPPED = lazy_pattern(
    r"(?:^|/)(?:tests|unit_?tests?|test_\w*|testdata|examples?|benchmarks?|_?vendor(?:ed)?|_?externals?"
    r"|third_?party|3rdparty|node_modules|\.[^/]+)/"
    r"|(?:^|/)(?:test_\w*|\w+_tests?|tests|conftest|_version)\.py$"
)
# Within a package these may be real, as `kestrel.test` or `kestrel.tools`.
_BESIDE_THE_PACKAGE = lazy_pattern(
    r"(?:^|/)(?:test|testing|e2e|docs?|tools?|scripts?|ci|dev|demos?|samples?|tutorials?|bench|benches|fixtures"
    r"|build|misc|research|templates?)/"
)
_BUILD_SCRIPTS = ("setup.py", "noxfile.py", "tasks.py", "fabfile.py", "versioneer.py", "manage.py")
_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")


def may_ship(path: str) -> bool:
    return path.endswith(".py") and not _NEVER_SHIPPED.search(path)


def modules_in(paths: Collection[str]) -> dict[str, str]:
    """Each module's file, by its dotted name. Of two with one name, the nearer to the root wins."""
    code = sorted(filter(may_ship, paths), key=lambda path: (path.count("/"), path))
    packages = {path.removesuffix("/__init__.py") for path in code if path.endswith("/__init__.py")}
    modules: dict[str, str] = {}
    for path in code:
        if name := _module_name(path, packages, paths):
            if path.endswith("/__init__.py") and modules.get(name) == path.replace("/__init__", ""):
                modules[name] = path
            modules.setdefault(name, path)
    return modules or {
        path[:-3]: path for path in code if path[:-3].isidentifier() and path not in _BUILD_SCRIPTS
    }


def _module_name(path: str, packages: set[str], paths: Collection[str]) -> str | None:
    parts = path.removesuffix(".py").split("/")
    start = next((at for at in range(len(parts) - 1) if "/".join(parts[: at + 1]) in packages), None)
    if "src" in parts[:-1] and (start is None or parts.index("src") <= start):
        # All that is in a project's `src` is shipped, namespace packages and lone modules too.
        above = parts[: parts.index("src")]
        if any("/".join([*above, manifest]) in paths for manifest in _MANIFESTS):
            start = len(above) + 1
    if start is None or _BESIDE_THE_PACKAGE.search("/".join(parts[: min(start + 1, len(parts) - 1)]) + "/"):
        return None
    names = parts[start:-1] if parts[-1] == "__init__" else parts[start:]
    return ".".join(names) if all(name.isidentifier() for name in names) else None


def is_public(dotted: str) -> bool:
    return not any(part.startswith("_") and part != "__version__" for part in dotted.split("."))
