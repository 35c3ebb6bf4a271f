"""Starts the `wutherwyld` command."""

import signal


def run() -> None:
    # Ctrl-C during the imports would print a traceback. `cli.main` restores Python's handler.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from wutherwyld.cli import main

    main(prog_name="wutherwyld")


if __name__ == "__main__":
    run()
