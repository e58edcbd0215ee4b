"""A whole call, beside a stock Spyne service that does the same work under the same gunicorn."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from harness import median_ms, print_table, server
from lxml import etree

from soapwort.server.serve import listen

REQUEST = """<Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Body>
<Tokenize xmlns="urn:soapwort:lexer:v1">
<lexer><builtin xmlns="urn:soapwort:common:v1">minijaja</builtin></lexer><text>{}</text>
</Tokenize></Body></Envelope>"""
# Statements of four tokens, and rounds.
CASES = ((1, 3_000), (25_000, 3))


@contextmanager
def stock_server() -> Iterator[str]:
    with listen("127.0.0.1:0") as listener:
        options = f"--bind fd://{listener.fileno()} --threads 64 --keep-alive 75 --log-level error"
        command = [sys.executable, "-m", "gunicorn", *options.split(), "--no-control-socket"]
        with subprocess.Popen(
            [*command, "stock_spyne"], pass_fds=[listener.fileno()], cwd=Path(__file__).parent
        ) as process:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                process.terminate()


def post(connection: HTTPConnection, body: bytes) -> bytes:
    connection.request("POST", "/soap/lexer", body, {"Content-Type": "text/xml"})
    return connection.getresponse().read()


def tokens(reply: bytes) -> list[dict[str, str]]:
    return [dict(each.attrib) for each in etree.fromstring(reply).iter("{*}tokens")]


def main() -> None:
    rows = []
    with (
        server() as our_url,
        stock_server() as their_url,
        closing(HTTPConnection(our_url.removeprefix("http://"))) as ours,
        closing(HTTPConnection(their_url.removeprefix("http://"))) as theirs,
    ):
        for statements, rounds in CASES:
            body = REQUEST.format("total += 12;\n" * statements).encode()
            ways = [partial(post, each, body) for each in (ours, theirs)]
            mine, stock = (tokens(way()) for way in ways)
            assert mine == stock
            assert len(mine) == 4 * statements
            us, them = median_ms(rounds, *ways)
            rows.append([f"{len(mine):,}", f"{us:.2f}", f"{them:.2f}", f"{them / us:.2f}×"])
    print_table(["Tokens", "Soapwort, ms", "Stock Spyne, ms", "Speed-up"], rows)


if __name__ == "__main__":
    main()
