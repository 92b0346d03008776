"""A team folder for tournaments, which needs nothing of the host but Linux."""
