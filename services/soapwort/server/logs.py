"""The log, which goes to standard error from every process of a server."""

import logging
import secrets


def start_logging() -> None:
    logging.basicConfig(format="[%(asctime)s] [%(process)d] [%(levelname)s] %(message)s")
    # Libraries' own remarks may quote a request.
    logging.getLogger("soapwort").setLevel(logging.INFO)


def new_request_id() -> str:
    return secrets.token_hex(6)
