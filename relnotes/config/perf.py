"""The perf-changelog settings of `config.yaml`."""

from relnotes.config.base import Model


class PerfSettings(Model):
    pass
