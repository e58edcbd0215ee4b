"""Checking, compiling, running and debugging a program."""
