"""One module per command, named after it, with the command in `command`."""
