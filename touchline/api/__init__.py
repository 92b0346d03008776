"""The public API. `import touchline` offers all of it, and loads each part on first use."""
