"""The instructions to which some path leads, if every test may go either way."""

from collections.abc import Sequence

from soapwort.subjects.minijaja.algorithms.jajacode.instructions import Code, Instruction
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import Kind


def reachable(code: Code) -> list[int]:
    """Their addresses, in order. A method counts as reached once it is declared."""
    instructions = code.instructions
    addresses = range(1, len(instructions) + 1)
    targets = {each.operands[0] for each in instructions if each.mnemonic in ("goto", "if")}
    reached, waiting = set[int](), [1]
    while waiting:
        address = waiting.pop()
        if address in reached or address not in addresses:
            continue
        reached.add(address)
        instruction = instructions[address - 1]
        match instruction.mnemonic, instruction.operands:
            case "return" | "jcstop", _:
                pass
            case "goto", (target,):
                waiting.append(target)
            case "if", (target,):
                waiting += [target, address + 1]
            case "new", (_, _, Kind.METH, _):
                entry = _pushed_before(instructions, address)
                if entry is None or address in targets:
                    return list(addresses)  # Only a run can tell where this method starts.
                waiting += [entry, address + 1]
            case _:
                waiting.append(address + 1)
    return sorted(reached)


def _pushed_before(instructions: Sequence[Instruction], address: int) -> int | None:
    if address == 1:
        return None
    previous = instructions[address - 2]
    if previous.mnemonic == "push" and isinstance(value := previous.operands[0], int):
        return value
    return None
