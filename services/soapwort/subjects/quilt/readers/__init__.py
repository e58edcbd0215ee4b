"""Reading a Quilt program."""
