/** @import {Example} from "../../bench/page.js" */

const SQUARES = `class Squares {
  int t[5];
  int square(int n) {
    return n * n;
  };
  main {
    int i = 0;
    int sum = 0;
    while (length(t) > i) {
      t[i] = square(i + 1);
      sum += t[i];
      writeln(sum);
      i++;
    };
  }
}`;

const FACTORIAL = `class Factorial {
  int fact(int n) {
    int r = 1;
    if (n > 1) {
      r = n * fact(n - 1);
    };
    return r;
  };
  main {
    write("4! = ");
    writeln(fact(4));
  }
}`;

// The debugger follows these two to their ends, which those in examples/ are too long for.
const FIBONACCI = `class Fibonacci {
  int fib(int n) {
    int r = n;
    if (n > 1) {
      r = fib(n - 1) + fib(n - 2);
    };
    return r;
  };
  main {
    int x = 0;
    x = fib(10);
    writeln(x);
  }
}`;

const SIEVE = `class Sieve {
  final int n = 20;
  boolean crossed[n + 1];
  main {
    int i = 2;
    int j = 0;
    while (n + 1 > i) {
      if (!crossed[i]) {
        writeln(i);
        j = i * i;
        while (n + 1 > j) {
          crossed[j] = true;
          j += i;
        };
      };
      i++;
    };
  }
}`;

const SHARING = `class Sharing {
  int a[3];
  int b[4];
  void borrow() {
    // This takes a's old cells.
    boolean seen[2];
    seen[1] = true;
  };
  main {
    // This frees a's cells.
    a = b;
    a[0] = 7;
    writeln(b[0]);
    borrow();
  }
}`;

const OVERRUN = `class Overrun {
  int t[3];
  main {
    int i = 0;
    // Step back from the error to see why.
    while (4 > i) {
      t[i] = i + 1;
      i++;
    };
  }
}`;

/** @type {Example[]} */
export const examples = [
  {
    name: "Squares, at a breakpoint",
    values: { source: SQUARES, lines: "11", step: "20", calls: "square(3) = 9\nsquare(-4) = 16" },
  },
  {
    name: "Recursion, by JajaCode",
    values: {
      source: FACTORIAL,
      engine: "jajacode",
      lines: "7",
      step: "52",
      calls: "fact(0) = 1\nfact(5) = 120",
    },
  },
  { name: "The heap: shared and freed arrays", values: { source: SHARING, step: "5" } },
  { name: "Fibonacci", values: { source: FIBONACCI, calls: "fib(1) = 1\nfib(20) = 6765" } },
  { name: "A sieve of primes", values: { source: SIEVE } },
  { name: "A long run: press Run", files: { source: "loop.mjj" } },
  { name: "A JajaCode listing", files: { source: "answer.jjc" }, values: { step: "3" } },
  { name: "A mistake at run time", values: { source: OVERRUN } },
  { name: "Mistakes of syntax", files: { source: "mistakes.mjj" } },
];
