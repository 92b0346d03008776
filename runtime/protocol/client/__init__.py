"""The client's side of the protocol, versions 18 and 19: player, online coach and trainer."""
