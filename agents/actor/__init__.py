"""The player as an actor: the brain between the protocol and the bus."""
