"""Reading files of any commit: each blob is fetched and parsed once, and its facts are kept between runs."""

from collections.abc import Iterable

from relnotes.features.api.facts import Facts
from relnotes.git.repository import Repository
from relnotes.limits import MAX_SOURCE_BYTES
from relnotes.project.results import Results


class CodeReader:
    def __init__(self, repository: Repository, results: Results) -> None:
        self.repository = repository
        self._results = results
        self._blobs: dict[str, bytes | None] = {}
        self._facts: dict[str, Facts | str] = {}

    def fetch(self, oids: Iterable[str]) -> None:
        if wanted := set(oids) - self._blobs.keys():
            found = self.repository.objects.blobs(wanted)
            self._blobs |= dict.fromkeys(wanted) | found

    def blob(self, oid: str) -> bytes | None:
        return self._blobs[oid]

    def facts(self, oid: str, module: str, path: str) -> Facts | str:
        """Or why there are none. The blob must have been fetched."""
        is_package = path.endswith("/__init__.py")
        # Relative imports make the same bytes mean something else in another module.
        key = f"{oid} {module} {is_package}"
        if key not in self._facts:
            data = self._blobs[oid]
            if data is None:
                return "this partial clone lacks it"
            if len(data) > MAX_SOURCE_BYTES:
                return f"it is larger than the limit of {MAX_SOURCE_BYTES // 2**20} MiB"
            self._facts[key] = self._results.of("facts", lambda: key, lambda: _read(data, module, is_package))
        return self._facts[key]

    def syntax_error(self, oid: str) -> str | None:
        """Anywhere in a blob that has facts, which were read from a part of it."""
        from relnotes.features.api.readers.file import syntax_error

        return syntax_error(self._blobs[oid] or b"")


def _read(data: bytes, module: str, is_package: bool) -> Facts | str:
    from relnotes.features.api.readers.file import read_file

    return read_file(data, module, is_package=is_package)
