"""Actors: state machines that do no I/O, and the trio tasks, bus and supervisor around them."""
