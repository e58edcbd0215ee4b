"""A calculator of big decimal numbers, after bc."""
