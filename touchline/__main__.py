"""`touchline` and `python -m touchline`."""

import gc
import os
import sys

# Importing Numba makes many objects and little garbage, so it pays to collect rarely.
GC_THRESHOLD = 20_000


def main() -> None:
    # Nothing here multiplies large matrices, and idle BLAS threads spin for a while at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(GC_THRESHOLD)
    from touchline.cli.app import run

    code = run(sys.argv[1:])
    gc.freeze()  # spares a last collection of everything
    sys.exit(code)


if __name__ == "__main__":
    main()
