"""What the end of a file's name says of its content."""

from soapwort.contract.catalogue import SUBJECTS

_NOT_TEXT = {
    "a PDF": "pdf",
    "a picture": "bmp gif heic jfif jpeg jpg png svg tif tiff webp",
    "an office document": "doc docx odp ods odt pages ppt pptx rtf xls xlsx",
    "a recording": "m4a mkv mov mp3 mp4 webm",
    "a program": "class exe jar pyc",
}
_DESCRIPTIONS = {suffix: what for what, all in _NOT_TEXT.items() for suffix in all.split()}
ARCHIVES = frozenset(["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zip"])
_TEXT = " ".join(["csv jff jflap json md text txt xml", *(s.suffixes for s in SUBJECTS.values())])
_KNOWN = frozenset([*_DESCRIPTIONS, *ARCHIVES, *_TEXT.split()])


def suffix_of(name: str) -> str:
    _, dot, suffix = name.rpartition(".")
    return suffix.lower() if dot else ""


def stem_of(name: str) -> str:
    """Only known suffixes go, but all of them: 3.c.jff.jff is 3.c."""
    pieces = name.split(".")
    while len(pieces) > 1 and pieces[-1].lower() in _KNOWN:
        pieces.pop()
    return ".".join(pieces)


def why_not_text(name: str) -> str:
    """Empty for a file that may hold an answer."""
    suffix = suffix_of(name)
    if suffix in ARCHIVES:
        return f"a .{suffix} archive cannot be opened: unpack it in its place"
    if suffix in _DESCRIPTIONS:
        return f"{_DESCRIPTIONS[suffix]} cannot be marked: read it, and give its points by hand"
    return ""
