"""What each client is told, as `Percept` records."""
