"""How long a client takes to decode a long reply: a generated stub beside stock zeep."""

import statistics
import time
from collections.abc import Callable, Mapping
from typing import Any

import requests
import zeep
from harness import print_table, server

from soapwort_client import Transport
from soapwort_client.stubs import Lexer, LexerSpec

ROUNDS = 5
TOKENS = 100_000
STATEMENT = "total = total + prices[i] * 12;\n"
TOKENS_A_STATEMENT = 11


class Replay(Transport):
    """Asks the server once and repeats its reply after that, so only the client is timed."""

    reply = b""

    def post(self, address: str, body: bytes, headers: Mapping[str, str]) -> tuple[int, bytes]:
        self.reply = self.reply or super().post(address, body, headers)[1]
        return 200, self.reply


class ZeepReplay(zeep.Transport):
    reply = b""

    def post(self, address: str, message: Any, headers: Any) -> requests.Response:
        response = requests.Response()
        response.status_code, response._content = 200, self.reply
        return response


def cpu_ms(way: Callable[[], object]) -> float:
    start = time.process_time()
    way()
    return 1000 * (time.process_time() - start)


def main() -> None:
    statements, rest = divmod(TOKENS, TOKENS_A_STATEMENT)
    text = STATEMENT * statements + ";" * rest
    ours, theirs = Replay(), ZeepReplay()  # type: ignore[no-untyped-call]
    with server() as url:
        stub = Lexer(f"{url}/soap/lexer", ours)
        client = zeep.Client(f"{url}/soap/lexer?wsdl", transport=theirs)  # type: ignore[no-untyped-call]
        stub.tokenize(LexerSpec(builtin="minijaja"), text)
    theirs.reply = ours.reply

    ways: dict[str, Callable[[], Any]] = {
        "Generated stub": lambda: stub.tokenize(LexerSpec(builtin="minijaja"), ""),
        "zeep": lambda: client.service.Tokenize({"builtin": "minijaja"}, ""),
    }
    mine, stock = (
        [(t.kind, t.text, t.line, t.column) for t in way().tokens] for way in ways.values()
    )
    assert mine == stock
    assert len(mine) == TOKENS
    del mine, stock
    # They take turns, so that noise falls on both alike.
    rounds = [[cpu_ms(way) for way in ways.values()] for _ in range(ROUNDS)]
    times = [statistics.median(column) for column in zip(*rounds, strict=True)]
    rows = [
        [way, f"{ms:.0f}", f"{ms / times[0]:.1f}×"] for way, ms in zip(ways, times, strict=True)
    ]
    print_table(
        [f"Decoding {TOKENS:,} tokens, {len(ours.reply) / 1e6:.1f} MB", "CPU ms", "Ratio"], rows
    )


if __name__ == "__main__":
    main()
