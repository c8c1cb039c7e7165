"""From the release document to text."""
