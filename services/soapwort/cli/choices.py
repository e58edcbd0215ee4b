"""An enumeration on the command line: how its choices are typed, or inferred from a file's name."""

from enum import StrEnum
from pathlib import Path

from soapwort.base.diagnostics import one_of, quoted
from soapwort.cli.parameters import Slot, hyphenated
from soapwort.cli.terminal import fail
from soapwort.contract.shapes import Scalar, letters

# The options that choose what is written, in the order in which they are tried for a suffix.
_FORMAT_OPTIONS = ("handout", "export", "to")
_FORMATS_BY_SUFFIX = {
    ".svg": ("svg",),
    ".dot": ("dot",),
    ".gv": ("dot",),
    ".jff": ("jflap",),
    ".md": ("markdown",),
    ".tex": ("latex", "tikz"),
}
# Sentences and tables in such a file would be of no use.
_NOT_TEXT = (".svg", ".dot", ".gv", ".jff", ".png", ".pdf", ".jpg")


def choices_of(slot: Slot) -> dict[str, StrEnum]:
    shape = slot.field.shape
    if isinstance(shape, Scalar) and issubclass(shape.type, StrEnum):
        return {hyphenated(each): each for each in shape.type}
    return {}


def read_choice(slot: Slot, typed: str) -> StrEnum:
    by_letters = {letters(each): each for each in choices_of(slot).values()}
    if letters(typed) not in by_letters:
        fail(f"{slot.label} cannot be {quoted(typed)}: {choice_hint(slot)}", "usage")
    return by_letters[letters(typed)]


def choice_hint(slot: Slot) -> str:
    return f"choose {one_of(list(choices_of(slot)))}"


def format_for(out: Path, slots: list[Slot], typed_names: set[str]) -> dict[str, str]:
    """The option that a file's suffix stands for, if no format was asked for."""
    known = {each for formats in _FORMATS_BY_SUFFIX.values() for each in formats}
    named = (slot for name in _FORMAT_OPTIONS for slot in slots if slot.name == name)
    options = [slot for slot in named if known & choices_of(slot).keys()]
    if any(slot.name in typed_names for slot in options):
        return {}
    suffix = out.suffix.lower()
    for slot in options:
        for each in _FORMATS_BY_SUFFIX.get(suffix, ()):
            if each in choices_of(slot):
                return {slot.name: each}
    if suffix in _NOT_TEXT:
        message = f"this command writes no {suffix} file"
        if options:
            message += f": for {options[-1].label}, {choice_hint(options[-1])}"
        fail(message, "usage")
    return {}
