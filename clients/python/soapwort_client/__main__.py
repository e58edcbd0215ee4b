"""Generate a typed Python client package from WSDLs, as `soapwort stubs` does."""

import argparse
import sys
from pathlib import Path

from soapwort_client.access import read_headers
from soapwort_client.fetching import Fetcher
from soapwort_client.generator import GenerationError, generate, write_package


def main() -> None:
    parser = argparse.ArgumentParser("python -m soapwort_client", description=__doc__)
    parser.add_argument("wsdl", nargs="+", help="the file or URL of each WSDL")
    parser.add_argument("--out", type=Path, required=True, help="the package's folder")
    parser.add_argument("--header", action="append", default=[], help="'NAME: VALUE', to send")
    parser.add_argument("--ca-file", help="the certificate of a private CA, to trust")
    options = parser.parse_args()
    try:
        fetcher, headers = Fetcher(options.ca_file), read_headers(options.header)
        wsdls = [fetcher.admit(each, headers) for each in options.wsdl]
        files = generate(wsdls, fetcher, lambda text: print(f"warning: {text}", file=sys.stderr))
        write_package(files, options.out)
    except (GenerationError, OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    print(f"Wrote {', '.join(files)} in {options.out}")


if __name__ == "__main__":
    main()
