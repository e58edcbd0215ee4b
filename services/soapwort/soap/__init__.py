"""SOAP on Spyne: the protocol, WSDL and faults. This layer knows no service."""

import collections.abc
import http.cookies
import logging
import sys
import urllib.parse

# Spyne's bundled six relies on an import hook that Python 3.12 dropped. These are the modules that
# it would have supplied, and they must be in place before Spyne is first imported.
for _name, _module in {
    "collections_abc": collections.abc,
    "http_cookies": http.cookies,
    "urllib.parse": urllib.parse,
}.items():
    sys.modules.setdefault(f"spyne.util.six.moves.{_name}", _module)

# Spyne logs requests in full, and callers' text must not reach the log.
logging.getLogger("spyne").setLevel(logging.CRITICAL + 1)
