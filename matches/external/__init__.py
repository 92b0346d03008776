"""Matches between programs: a server and two teams, started and stopped for one match."""
