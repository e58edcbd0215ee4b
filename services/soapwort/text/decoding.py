"""Where bytes become text. The workbench's `textOf` does the same in a browser."""

import webencodings


def decode(data: bytes, encoding: str = "utf-8", errors: str = "replace") -> str:
    """The WHATWG decode: a byte-order mark outranks `encoding`, and a bad byte becomes U+FFFD."""
    text, _ = webencodings.decode(data, encoding, errors)
    return text
