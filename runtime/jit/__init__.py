"""How the project uses Numba: records, decorators, and the cache."""
