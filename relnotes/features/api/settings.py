"""The `api` settings of `config.yaml`."""

from relnotes.formats.fields import Many, setting
from relnotes.formats.schema import Model


class ApiSettings(Model):
    enabled: bool = setting(True, description="Whether a draft compares the code at both ends.")
    public: Many[str] = setting(
        (), description="Names that users rely on, though nothing exports or documents them. `*` is any text."
    )
    ignore: Many[str] = setting(
        (), description="Names to leave out, with all that is in them. `*` is any text."
    )
