"""Reading and writing grammars, and reading what students answer about them."""
