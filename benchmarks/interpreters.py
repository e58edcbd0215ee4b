"""`Run` on the two interpreters, as a whole SOAP call, beside the same loop in plain CPython."""

from collections.abc import Callable

from harness import median_ms, print_table, server
from programs import FIB, LOOP, SIEVE, Program

from soapwort_client import Platform, connect

ROUNDS = 5
WORK = [(FIB, 24), (LOOP, 300_000), (SIEVE, 100_000)]


def beside_python(platform: Platform, program: Program, size: int) -> list[str]:
    source = program.minijaja(size)
    contenders: tuple[Callable[[], int], ...] = (
        lambda: program.in_python(size),
        lambda: int(platform.minijaja.run(source, engine="tree").output),
        lambda: int(platform.minijaja.run(source, engine="jajacode").output),
    )
    assert len({each() for each in contenders}) == 1, f"the versions of {program.name} disagree"
    python, *ours = median_ms(ROUNDS, *contenders)
    ratios = (f"{ms:.0f} ({ms / python:.0f}×)" for ms in ours)
    return [f"`{program.name}`", f"{size:,}", f"{python:.1f}", *ratios]


def main() -> None:
    with server() as url, connect(url) as platform:
        rows = [beside_python(platform, *work) for work in WORK]
    print_table(["Program", "Size", "CPython, ms", "`tree`, ms", "`jajacode`, ms"], rows)


if __name__ == "__main__":
    main()
