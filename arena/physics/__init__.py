"""How commands, motion and collisions change the ball and the players."""
