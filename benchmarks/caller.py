"""The work that release.py times. It reads a name on each line, does that, and prints the answer.

It runs with either version's client, so it uses only what 0.1.0 had.
"""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Literal
from urllib.request import Request, urlopen
from xml.sax.saxutils import escape

from class_mix import ENDLESS, ask
from programs import FIB, SQUARES
from texts import JSON_LEXER, json_text, long_program

from soapwort_client import Platform, connect
from soapwort_client.stubs import Grammar

TEN_LINES, EMPTY_CALL, CLASS_MIX = "A ten-line `Run`", "An empty call", "The class mix"
CLASS_CALLERS, CLASS_CALLS = 300, 5_400

Engine = Literal["tree", "jajacode"]
ENGINES: tuple[Engine, ...] = "tree", "jajacode"
DEBUGGED = {
    "an endless loop": "class C { main { int i = 0; while (true) { i++; }; } }",
    "`fib`": FIB.minijaja(35),
}
JSON, LONG_PROGRAM = json_text(), long_program(10_000)
TOKENIZE = f"""<Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Body>
<Tokenize xmlns="urn:soapwort:lexer:v1">
<lexer><text xmlns="urn:soapwort:common:v1">{escape(JSON_LEXER.text or "")}</text></lexer>
<text>{JSON}</text></Tokenize></Body></Envelope>""".encode()


@cache
def platform() -> Platform:
    return connect(sys.argv[1])


def to_the_limit(source: str, engine: Engine) -> int:
    (stop,) = platform().minijaja.debug(source=source, engine=engine, command="continue").stops
    assert stop.status == "limitExceeded"
    return stop.step


last_step = cache(to_the_limit)


def step_back(source: str, engine: Engine) -> int:
    step, debug = last_step(source, engine), platform().minijaja.debug
    (stop,) = debug(source=source, engine=engine, step=step, command="stepIn", backward=True).stops
    return stop.step


def tokens_as_bytes() -> int:
    request = Request(f"{sys.argv[1]}/soap/lexer", TOKENIZE, {"Content-Type": "text/xml"})
    with urlopen(request) as reply:
        return len(reply.read())


def parse() -> bool:
    grammar, parser = Grammar(builtin="json"), platform().parser
    return parser.parse(grammar, "lalr1", JSON, lexer=JSON_LEXER, summary_only=True).accepted


def class_mix() -> None:
    def caller(first: int) -> None:
        with connect(sys.argv[1]) as own:
            for n in range(first, CLASS_CALLS, CLASS_CALLERS):
                ask(own, (first + n // CLASS_CALLERS) % ENDLESS, n)

    with ThreadPoolExecutor(CLASS_CALLERS) as threads:
        list(threads.map(caller, range(CLASS_CALLERS)))


WORK: dict[str, Callable[[], object]] = {
    EMPTY_CALL: lambda: platform().minijaja.check("class C { main { } }").valid,
    TEN_LINES: lambda: platform().minijaja.run(SQUARES).output.strip(),
    **{
        f"{move}: {name} on `{engine}`": partial(call, source, engine)
        for name, source in DEBUGGED.items()
        for engine in ENGINES
        for move, call in (("Continue to the limit", to_the_limit), ("A step back", step_back))
    },
    "`Check` of 10,000 statements": lambda: platform().minijaja.check(LONG_PROGRAM).valid,
    "Every token of 1 MB of JSON, as bytes": tokens_as_bytes,
    "The same, decoded by the Python client": lambda: len(
        platform().lexer.tokenize(JSON_LEXER, JSON).tokens
    ),
    "Lexing and LALR parsing of it, `summaryOnly`": parse,
    CLASS_MIX: class_mix,
}

if __name__ == "__main__":
    for line in sys.stdin:
        print(WORK[line.strip()](), flush=True)
