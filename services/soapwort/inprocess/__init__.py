"""The services for a Python program or a notebook that has no server."""
