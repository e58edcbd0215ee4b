"""Users' text as every writer shows it."""


def visible(text: str) -> str:
    """The text on one line, with an escape in place of each character that leaves no mark."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def with_marked_ends(text: str) -> str:
    """Show the spaces at either end, which a table's cell or a picture would swallow."""
    rest = text.lstrip(" ")
    return rest.rstrip(" ").ljust(len(rest), "␣").rjust(len(text), "␣")
