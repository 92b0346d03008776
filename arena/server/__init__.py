"""The arena as a server: sessions, commands, monitors and logs around the compiled core."""
