"""The longest-match scanner."""
