"""A series: its plan, its folder and its statistics."""
