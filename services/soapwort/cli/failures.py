"""Report a command's failure: a message for people, and with --json a record for scripts."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import Busy, InvalidInput, LimitExceeded
from soapwort.cli.terminal import Failure, fail
from soapwort.cli.texts import Texts, Unreadable


@contextmanager
def reported(texts: Texts) -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        texts.show_diagnostics(error.diagnostics)
        raise Failure(str(error), "invalidInput") from error
    except LimitExceeded as error:
        fail(str(error), "limitExceeded", error)
    except Busy as error:
        fail(str(error), "server")
    except Unreadable as error:
        fail(str(error), "unreadable")
    except typer.Exit:
        raise
    except Exception as error:
        # Left to itself Python would exit with 1, which a script takes for the answer "no".
        fail(f"internal error: {error!r}", "internal")


def write_failure(failure: Failure) -> None:
    """Every kind has the same keys, so that a script need not ask which are there."""
    from soapwort.cli.records import to_builtins, write_json
    from soapwort.cli.results import write
    from soapwort.contract.shapes import COMMON, record_of

    cause, shape = failure.__cause__, record_of(Diagnostic, COMMON)
    error = {
        "kind": failure.kind,
        # A name from the command line may not be UTF-8.
        "message": failure.message.encode(errors="replace").decode(),
        "limit": getattr(cause, "limit", None),
        "allowed": getattr(cause, "allowed", None),
        "diagnostics": [to_builtins(shape, each) for each in getattr(cause, "diagnostics", ())],
    }
    write(write_json({"error": error}), None)
