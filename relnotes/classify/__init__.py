"""Which section a change belongs in, and why."""
