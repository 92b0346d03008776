"""Touchline: a RoboCup 2D soccer team and laboratory."""
