"""How much the breeder may try: cycles of trials for each cycle of the match."""

DEFAULT_BUDGET, MAX_BUDGET = 64, 1000
LONGEST_HALF = 3000  # cycles; a longer one earns no more
