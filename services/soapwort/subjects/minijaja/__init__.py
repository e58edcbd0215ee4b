"""The MiniJaJa language: its syntax, its checker and its engines."""
