"""Playing many fixtures at once: on this machine's cores, or on a Ray cluster."""
