"""The game's facts as records and formulas, for the arena to apply and players to predict with."""
