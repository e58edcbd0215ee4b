"""The three example programs at any size, in MiniJaJa, C and Python."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Program:
    name: str
    written_size: int  # The number in its texts that sets how much work it does.
    in_python: Callable[[int], int]

    def minijaja(self, size: int) -> str:
        return self._resized(HERE.parent / "examples" / f"{self.name}.mjj", size)

    def c(self, size: int) -> str:
        return self._resized(HERE / "c" / f"{self.name}.c", size)

    def _resized(self, path: Path, size: int) -> str:
        sizes = {self.written_size: size, self.written_size + 1: size + 1}
        return re.sub(r"\d+", lambda n: str(sizes.get(int(n[0]), n[0])), path.read_text())


def fib(n: int) -> int:
    r = n
    if n > 1:
        r = fib(n - 1) + fib(n - 2)
    return r


def loop(turns: int) -> int:
    i, s = 0, 1
    while turns > i:
        s = s * 31 + i
        s = s - (s // 1000003) * 1000003
        i += 1
    return s


def sieve(n: int) -> int:
    prime = [0] * (n + 1)
    i = count = 0
    while n + 1 > i:
        prime[i] = 1
        i += 1
    i = 2
    while n + 1 > i:
        if prime[i] == 1:
            count += 1
            j = i + i
            while n + 1 > j:
                prime[j] = 0
                j += i
        i += 1
    return count


FIB = Program("fib", 27, fib)
LOOP = Program("loop", 3_000_000, loop)
SIEVE = Program("sieve", 100_000, sieve)

SQUARES = """class Squares {
  int t[10];
  int square(int n) { return n * n; };
  main {
    int i = 0;
    while (10 > i) {
      t[i] = square(i);
      i++;
    };
    writeln(t[9]); } }"""
