"""Compiling and running a Quilt program."""
