"""The command line: one module per command. Each imports the rest of the project late."""
