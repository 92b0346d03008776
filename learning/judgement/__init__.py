"""Learning from whole matches which passes arrive, which places lead to goals, and how to duel."""
