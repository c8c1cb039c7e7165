"""The known-issue settings of `config.yaml`."""

from relnotes.config.base import Model


class IssueSettings(Model):
    pass
