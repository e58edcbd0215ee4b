from tests.cli.conftest import files, shell

__all__ = ["files", "shell"]
