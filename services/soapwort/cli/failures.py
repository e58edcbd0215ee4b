"""Report a command's failure: a message for people, and with --json a record for scripts."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from soapwort.base.errors import Busy, InvalidInput, LimitExceeded
from soapwort.cli.terminal import Failure, fail
from soapwort.cli.texts import Texts
from soapwort.text.files import Unreadable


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
    from soapwort.cli.records import write_json
    from soapwort.cli.results import write
    from soapwort.json.writer import error_form

    write(write_json(error_form(failure.kind, failure.message, failure.__cause__)), None)
