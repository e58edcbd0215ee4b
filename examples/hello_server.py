"""The service that hello.wsdl describes, at the port given or at 9000."""

import sys
from wsgiref.simple_server import make_server

from lxml import etree
from lxml.builder import E

SOAP = "{http://schemas.xmlsoap.org/soap/envelope/}"


def greet(environ, start_response):
    body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
    name = etree.fromstring(body).findtext(".//name")
    answer = E("{urn:example:hello}greetResponse", E.greeting(f"Hello, {name}!"))
    start_response("200 OK", [("Content-Type", "text/xml")])
    return [etree.tostring(E(SOAP + "Envelope", E(SOAP + "Body", answer)))]


server = make_server("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 9000, greet)
print(f"Serving at http://127.0.0.1:{server.server_port}/hello", flush=True)
server.serve_forever()
