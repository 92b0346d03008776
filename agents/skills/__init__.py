"""How to do one thing with body or head. Skills fill the mind's act; tactics choose them."""
