"""Read a WSDL or a schema, from a file or a URL."""

import os
from collections.abc import Mapping
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit
from urllib.request import BaseHandler, HTTPSHandler, Request, build_opener, url2pathname

from soapwort_client.access import CaFile, explain, trusting
from soapwort_client.urls import Credentials, Origin, origin_of, with_headers

LOAD_SECONDS = 30
MAX_BYTES = 20_000_000


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def beside(file: str, reference: str) -> str:
    """The file that another imports. The reference is a URI, and the importer's path is not."""
    is_uri = reference.startswith("file:")
    path = url2pathname(urlsplit(reference).path) if is_uri else unquote(reference)
    return str(Path(file).parent / path.replace("\\", "/"))


class Fetcher(BaseHandler):
    """Credentials in one URL serve for all that is then read from its origin.

    Its errors are ValueErrors, which hold no password.
    """

    def __init__(self, ca_file: CaFile | None = None) -> None:
        self._credentials: dict[Origin | None, Credentials] = {}
        self._https = HTTPSHandler(context=trusting(ca_file))

    def admit(self, location: str, headers: Mapping[str, str] | None = None) -> str:
        """The location as it may be shown and read. Its credentials and headers are kept."""
        if location.startswith("file:"):
            return url2pathname(urlsplit(location).path)
        # A missing file with a colon and an @ in its name may be a mistyped URL.
        if not is_url(location) and (":" not in location or os.path.lexists(location)):
            return location
        location, credentials = with_headers(location, headers)
        if credentials:
            known = self._credentials.get(credentials.origin, credentials)
            headers = {**known.headers, **credentials.headers}
            self._credentials[credentials.origin] = Credentials(credentials.origin, headers)
        return location

    def read(self, location: str) -> tuple[bytes, str]:
        """The document at an admitted location, and where it was found after any redirection."""
        try:
            if is_url(location):
                with build_opener(self, self._https).open(location, timeout=LOAD_SECONDS) as reply:
                    data, location = reply.read(MAX_BYTES + 1), reply.url
            else:
                with Path(location).open("rb") as file:
                    data = file.read(MAX_BYTES + 1)
        except HTTPError as error:
            error.close()
            raise ValueError(f"cannot read {location}: {error}") from error
        except (OSError, ValueError, HTTPException) as error:
            reason = getattr(error, "strerror", None) or getattr(error, "reason", error)
            raise ValueError(f"cannot read {location}: {explain(reason)}") from error
        if len(data) > MAX_BYTES:
            raise ValueError(f"cannot read {location}: it is larger than {MAX_BYTES:,} bytes")
        return data, location

    # urllib calls these for each request and each redirection, and before its own handlers.
    handler_order = BaseHandler.handler_order - 1

    def http_request(self, request: Request) -> Request:
        if (url := self.admit(request.full_url)) != request.full_url:
            request.full_url = url
        if credentials := self._credentials.get(origin_of(url)):
            for name, value in credentials.headers.items():
                request.add_unredirected_header(name, value)
        return request

    https_request = http_request
