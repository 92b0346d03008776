"""Users' own functions: the world that they see, the skills that they use, and calling them."""
