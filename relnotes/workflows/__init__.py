"""One function per use case. The package's top level exports the public ones."""
