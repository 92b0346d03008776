"""The drills. Each is defined once, for the arena, the servers and the environments."""
