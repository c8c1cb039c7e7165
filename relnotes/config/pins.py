"""The pin settings of `config.yaml`."""

from relnotes.config.base import Model


class DeclaredPin(Model):
    pass


class Coupling(Model):
    pass


class PinDiscovery(Model):
    pass
