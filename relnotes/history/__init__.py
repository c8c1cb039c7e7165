"""What a release holds: its range, its changes, and their backports and reverts."""
