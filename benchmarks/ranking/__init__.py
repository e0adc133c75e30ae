"""How well search and the scout rank, and the fitting of their weights."""
