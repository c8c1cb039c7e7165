"""Other tools' TOML, as TOML 1.1, which the standard library reads only from Python 3.15 on."""

from typing import Any

from relnotes.errors import InputError


def load_toml(text: str, file: str) -> dict[str, Any]:
    """A number with a point stays text, as it may be a version."""
    import tomli

    try:
        return tomli.loads(text, parse_float=str)
    except tomli.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {error.msg}", file=file, line=error.lineno) from None
    except ValueError as error:  # A number with thousands of digits.
        raise InputError(f"not valid TOML: {error}", file=file) from None
    except RecursionError:
        raise InputError("not valid TOML: it is nested too deeply", file=file) from None
