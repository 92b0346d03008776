"""Learning methods and the policy store: no sockets, no actors."""
