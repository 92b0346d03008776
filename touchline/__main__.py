"""`touchline` and `python -m touchline`."""

import os
import sys


def main() -> None:
    # Nothing here multiplies large matrices, and idle BLAS threads spin for a while at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from touchline.cli.app import run

    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
