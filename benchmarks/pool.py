"""What the pool and HTTP add to a small call, beside the same call made in process."""

from contextlib import closing
from http.client import HTTPConnection

from harness import median_ms, print_table, server

from soapwort.api.minijaja import SERVICE
from soapwort.base.budget import Budget
from soapwort.server.pool import Pool
from soapwort.server.settings import Settings
from soapwort.soap.endpoint import Endpoint
from soapwort.soap.envelope import SOAP11, Request

ROUNDS = 2_000
CHECK = f'<Check xmlns="{SERVICE.namespace}"><source>class C {{ main {{ }} }}</source></Check>'
BODY = f'<Envelope xmlns="{SOAP11.namespace}"><Body>{CHECK}</Body></Envelope>'.encode()


def main() -> None:
    endpoint, request = Endpoint(SERVICE), Request(BODY)
    with (
        server() as url,
        closing(HTTPConnection(url.removeprefix("http://"))) as connection,
        closing(Pool(Settings(workers=1))) as pool,
    ):

        def over_http() -> bytes:
            connection.request("POST", SERVICE.path, BODY)
            return connection.getresponse().read()

        ways = {
            "In process": lambda: endpoint.answer(request, Budget()).body,
            "Through the pool": lambda: pool.call(SERVICE.path, request).body,
            "Through gunicorn and the pool": over_http,
        }
        assert all(b"<valid>true</valid>" in way() for way in ways.values())
        times = median_ms(ROUNDS, *ways.values())
    rows = [
        [way, f"{ms:.2f}", f"{ms / times[0]:.1f}×"] for way, ms in zip(ways, times, strict=True)
    ]
    print_table(["`Check` of an empty program", "ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
