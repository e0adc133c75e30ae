"""Which files exist, and of what class each is."""
