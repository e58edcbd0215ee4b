"""The `soapwort` program: what concerns the process, before any command is loaded."""

import signal

from soapwort.base.garbage import collect_rarely


def main() -> None:
    # Dying of Ctrl-C is immediate even inside WebAssembly, leaves no traceback, and ends a shell's
    # loop too. A job in the background ignores the signal, and goes on doing so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    collect_rarely()
    from soapwort.cli.main import app

    try:
        app(prog_name="soapwort")
    finally:
        collect_rarely()  # Python would otherwise walk everything once more as it exits.


if __name__ == "__main__":
    main()
