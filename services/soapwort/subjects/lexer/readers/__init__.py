"""Reading a lexer's rules."""
