"""The service that hello.wsdl describes. To write your own, copy both files and edit them.

Usage: python hello_server.py [PORT [HOST]]. The host 0.0.0.0 lets other machines call.
"""

import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lxml import etree
from lxml.builder import E

SOAP = "{http://schemas.xmlsoap.org/soap/envelope/}"
WSDL = Path(__file__).with_name("hello.wsdl")


def greet(request):
    name = request.findtext("name")
    return E("{urn:example:hello}greetResponse", E.greeting(f"Hello, {name}!"))


OPERATIONS = {"{urn:example:hello}greet": greet}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """The WSDL, with the address by which the caller reached this server."""
        wsdl = etree.fromstring(WSDL.read_bytes())
        wsdl.find(".//{*}address").set("location", f"http://{self.headers['Host']}/hello")
        self.reply(200, wsdl)

    def do_POST(self):
        try:
            data = self.rfile.read(int(self.headers["Content-Length"]))
            envelope = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
            request = envelope.find(f"{SOAP}Body/*")
            if request.tag not in OPERATIONS:
                raise ValueError(f"this is a Hello service, with no operation {request.tag}")
            status, answer = 200, OPERATIONS[request.tag](request)
        except Exception as error:
            reason = E.faultstring(str(error))
            status, answer = 500, E(f"{SOAP}Fault", E.faultcode("soap:Server"), reason)
        envelope = etree.Element(f"{SOAP}Envelope", nsmap={"soap": SOAP.strip("{}")})
        envelope.append(E(f"{SOAP}Body", answer))
        self.reply(status, envelope)

    def reply(self, status, xml):
        self.send_response(status)
        self.send_header("Content-Type", "text/xml; charset=utf-8")
        self.end_headers()
        self.wfile.write(etree.tostring(xml))


port = int(sys.argv[1]) if len(sys.argv) > 1 else 9000
host = sys.argv[2] if len(sys.argv) > 2 else "127.0.0.1"
server = ThreadingHTTPServer((host, port), Handler)
print(f"Serving at http://{host}:{server.server_port}/hello", flush=True)
server.serve_forever()
