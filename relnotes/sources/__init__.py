"""The only code that talks to git or the network."""
