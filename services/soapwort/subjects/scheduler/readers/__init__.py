"""Reading a table of processes."""
