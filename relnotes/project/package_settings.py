"""The `packages` of `config.yaml`."""

from typing import Annotated

from relnotes.formats.fields import After, Many, setting
from relnotes.formats.schema import Model


def _inside(paths: tuple[str, ...]) -> tuple[str, ...]:
    if not paths or any(".." in path.replace("\\", "/").split("/") for path in paths):
        raise ValueError("expected folders or globs inside the repository, from its root")
    return paths


class DeclaredPackage(Model):
    name: str = setting(description="What `--package` calls it.")
    path: Annotated[Many[str], After(_inside)] = setting(description="Its folder, or several globs.")
    tag_prefix: str | None = setting(None, description="By default, the prefix that spells its name.")
    changelog: str | None = setting(
        None, description="From the repository's root. By default, the one in its folder."
    )


def each_once(packages: tuple[DeclaredPackage, ...]) -> tuple[DeclaredPackage, ...]:
    names = [package.name for package in packages]
    if repeated := [name for at, name in enumerate(names) if name in names[:at]]:
        raise ValueError(f"'{repeated[0]}' is declared twice; give one package several paths instead")
    return packages
