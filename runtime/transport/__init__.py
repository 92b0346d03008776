"""Datagrams between clients and a server: over UDP, or in memory."""
