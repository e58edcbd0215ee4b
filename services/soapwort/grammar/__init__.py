"""Context-free grammars: the model, its notation, and FIRST and FOLLOW."""
