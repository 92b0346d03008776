"""A drill through the trainer: actors on an embedded server, on ours or on rcssserver."""
