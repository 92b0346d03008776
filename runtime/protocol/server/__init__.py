"""The server's side of the protocol: reading commands, and writing what clients are told."""
