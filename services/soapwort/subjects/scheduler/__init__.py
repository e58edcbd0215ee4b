"""Process scheduling."""
