"""Reading yacc and bison files."""
