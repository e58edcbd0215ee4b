"""JajaCode: the compiler from MiniJaJa, the text of a listing, and the stack machine."""
