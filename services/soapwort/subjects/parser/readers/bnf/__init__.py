"""Reading BNF, in the many ways that slides and books write it."""
