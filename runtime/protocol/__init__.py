"""rcssserver's text protocol: records to bytes and back, with no I/O."""
