"""MiniJaJa's `Run`, as a whole SOAP call, beside the same program in C, as a whole process."""

import subprocess
import tempfile
from pathlib import Path

from harness import median_ms, print_table, server

from soapwort_client import Platform, connect

HERE = Path(__file__).parent
ROUNDS = 21


def compare(platform: Platform, name: str, folder: Path) -> list[str]:
    source = (HERE.parent / "examples" / f"{name}.mjj").read_text()
    binary = folder / name
    subprocess.run(["gcc", "-O2", "-fwrapv", "-o", binary, HERE / "c" / f"{name}.c"], check=True)

    def ours() -> str:
        return platform.minijaja.run(source).output

    def theirs() -> str:
        return subprocess.check_output([binary], text=True)

    assert ours() == theirs(), f"the two versions of {name} disagree"
    run, gcc = median_ms(ROUNDS, ours, theirs)
    return [f"`{name}.mjj`", f"{run:.1f}", f"{gcc:.1f}", f"{run / gcc:.1f}×"]


def main() -> None:
    with server() as url, connect(url) as platform, tempfile.TemporaryDirectory() as folder:
        rows = [compare(platform, name, Path(folder)) for name in ("fib", "loop", "sieve")]
    print_table(["Program", "`Run`, ms", "gcc, ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
