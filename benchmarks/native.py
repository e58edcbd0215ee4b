"""`Run` on the native engine, as a whole SOAP call, beside the same program in C."""

import subprocess
import tempfile
from pathlib import Path

from harness import median_ms, print_table, server
from programs import FIB, LOOP, SIEVE, Program

from soapwort_client import Platform, connect

# Each program at the size that it is written with, then at one where the run outweighs the call.
WORK = [(program, program.written_size, 21) for program in (FIB, LOOP, SIEVE)]
WORK += [(FIB, 35, 11), (LOOP, 100_000_000, 5), (SIEVE, 60_000_000, 5)]


def beside_gcc(platform: Platform, program: Program, size: int, rounds: int) -> list[str]:
    source = program.minijaja(size)
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder) / program.name
        command = ["gcc", "-O2", "-fwrapv", "-o", str(binary), "-x", "c", "-"]
        subprocess.run(command, input=program.c(size), text=True, check=True)

        def ours() -> str:
            return platform.minijaja.run(source).output

        def theirs() -> str:
            return subprocess.check_output([binary], text=True)

        assert ours() == theirs(), f"the two versions of {program.name} disagree"
        run, gcc = median_ms(rounds, ours, theirs)
    return [f"`{program.name}`", f"{size:,}", f"{run:.1f}", f"{gcc:.1f}", f"{run / gcc:.1f}×"]


def main() -> None:
    with server() as url, connect(url) as platform:
        rows = [beside_gcc(platform, *work) for work in WORK]
        print_table(["Program", "Size", "`Run`, ms", "gcc, ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
