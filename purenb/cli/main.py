"""The entry point. Exit status: 0; 1 for a wrong claim or no answer; 2 for bad usage or input."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from ..errors import ImpossibleEvidence, PurenbError
from .arguments import parse
from .console import complain


def main(argv: Sequence[str] | None = None) -> int:
    try:
        options = parse(argv)
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader has seen enough. Without this, Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except PurenbError as error:
        complain(error)
        return 1 if isinstance(error, ImpossibleEvidence) else 2
    except OSError as error:
        complain(f"{error.filename or 'output'}: {error.strerror}")
        return 2
    except MemoryError:
        complain("out of memory; use a smaller table, or fit it in parts from Python")
        return 2
    except KeyboardInterrupt:
        return 130
