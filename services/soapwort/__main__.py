"""The `soapwort` program: it sets up the process, and then loads and runs the command."""

import io
import signal
import sys

from soapwort.base.process import collect_rarely


def main() -> None:
    # The default action for Ctrl-C works at once even inside WebAssembly, prints no traceback, and
    # ends a shell's loop too. A background job that ignores the signal goes on ignoring it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _use_utf8()
    collect_rarely()
    from soapwort.cli.main import app
    from soapwort.cli.terminal import until_the_pipe_closes

    try:
        with until_the_pipe_closes():
            # On Windows, Typer would replace the regex a* by the names of files.
            app(prog_name="soapwort", windows_expand_args=False)
        sys.exit(1)  # As Typer does for a closed pipe, which it does not recognise on Windows.
    finally:
        collect_rarely()  # Python would otherwise walk everything once more as it exits.


def _use_utf8() -> None:
    """A pipe gets the same bytes on every system, whatever its locale or code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A stream that is closed is None.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if isinstance(sys.stdin, io.TextIOWrapper):
        # PowerShell may begin what it pipes with a byte-order mark.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")


if __name__ == "__main__":
    main()
