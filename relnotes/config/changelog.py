"""The changelog settings of `config.yaml`."""

from relnotes.config.base import Model


class ChangelogSettings(Model):
    pass
