"""Recordings: every actor's ordered inputs and outputs, written as play goes on."""
