"""The built-in, rcssserver-compatible simulator."""
