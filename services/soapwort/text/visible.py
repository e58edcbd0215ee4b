"""Users' text as every writer shows it: with nothing unseen, and cut to length."""


def visible(text: str) -> str:
    """The text on one line, with an escape in place of each character that leaves no mark."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def with_marked_ends(text: str) -> str:
    """Show the spaces at either end, which a table's cell or a picture would swallow."""
    rest = text.lstrip(" ")
    return rest.rstrip(" ").ljust(len(rest), "␣").rjust(len(text), "␣")


def pieces(text: str, longest: int) -> list[str]:
    """The text cut to length, after a space where one is near."""
    cut, start = [], 0
    while len(text) - start > longest:
        end = text.rfind(" ", start + longest // 2, start + longest) + 1 or start + longest
        cut.append(text[start:end])
        start = end
    return [*cut, text[start:]]
