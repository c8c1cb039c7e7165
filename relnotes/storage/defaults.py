"""Where the built-in categories and templates are."""

from pathlib import Path


def defaults_folder() -> Path:
    """Inside the package in a wheel; at the top of the checkout otherwise."""
    package = Path(__file__).parent.parent
    packed = package / "_defaults"
    return packed if packed.is_dir() else package.parent


def builtin_template(name: str) -> str | None:
    folder = (defaults_folder() / "templates").resolve()
    path = (folder / name).resolve()
    # A template chooses the name that it includes, and may not read any other file.
    return path.read_text(encoding="utf-8") if path.is_relative_to(folder) and path.is_file() else None


def builtin_template_names() -> list[str]:
    return sorted(path.name for path in (defaults_folder() / "templates").glob("*.md.j2"))


def builtin_categories() -> str:
    return (defaults_folder() / "categories.yaml").read_text(encoding="utf-8")
