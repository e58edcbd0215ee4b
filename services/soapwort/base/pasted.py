"""The characters that slides, PDFs and word processors put in place of those that were typed."""

import re
import unicodedata

from soapwort.base.diagnostics import character_name, quoted

UNSEEN = "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
_SPACES = "\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
# The Symbol font's characters are copied as U+F000 plus their code in it.
_SYMBOL_AS_ASCII = " !#%&()*+,-./0123456789:;<=>?[]_{|}"
_SYMBOL = {0x44: "Δ", 0x4C: "Λ", 0x53: "Σ", 0x64: "δ", 0x65: "ε", 0x6C: "λ", 0xA2: "′", 0xAE: "→"}
_SYMBOL |= {0xB4: "×", 0xB7: "•", 0xC6: "∅", 0xC8: "∪", 0xDE: "⇒", 0xE1: "⟨", 0xF1: "⟩"}

_TYPED = {
    **dict.fromkeys(UNSEEN, ""),
    **dict.fromkeys(_SPACES, " "),
    **dict.fromkeys("\u2028\u2029", "\n"),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("‘’", "'"),
    # Autocorrect makes these of --> and ==>. The private ones are in the Wingdings font.
    **dict.fromkeys("⟶➔\U0001f86a\uf0e0", "→"),
    **dict.fromkeys("⟹\U0001f87a\uf0e8", "⇒"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"},
    **{chr(0xF000 + ord(char)): char for char in _SYMBOL_AS_ASCII},
    **{chr(0xF000 + code): char for code, char in _SYMBOL.items()},
}
_TABLE = str.maketrans(_TYPED)

PASTED = re.compile(f"[{''.join(_TYPED)}]")


def as_typed(text: str) -> str:
    return text if text.isascii() else text.translate(_TABLE)


def explained(char: str) -> str:
    """What to do about one of these characters."""
    typed = as_typed(char)
    cure = f"type {quoted(typed)} instead" if typed else "delete it"
    return f"{character_name(char)} may have come with a paste: {cure}"
