"""The `warledger` command.

Exit status: 0 fine, 1 problems in the workbook, 2 wrong call or unreadable file.
"""

import gc
import sys
from collections.abc import Sequence

from warledger.cli.parser import parser


def run(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    # Imported only now, so that --help answers at once.
    from warledger.cli import commands
    from warledger.cli.terminal import say
    from warledger.errors import HostError, WorkbookError

    try:
        status: int | None = getattr(commands, options.command.replace("import", "bring_in"))(options)
    except WorkbookError as error:
        say(*error.problems, "Nothing was changed.", file=sys.stderr)
        return 1
    except HostError as error:
        say(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        say("Stopped.", file=sys.stderr)
        return 130
    return status or 0


def main() -> int:
    # A command makes millions of small objects and few cycles. Looking for those often is slow.
    gc.set_threshold(200_000, 50, 1000)
    return run()
