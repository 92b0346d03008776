"""How the project uses Numba: records, two decorators, and the cache."""
