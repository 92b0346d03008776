"""Putting the actors together: a team on a server, an embedded match, a replay, an export."""
