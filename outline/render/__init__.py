"""Results as text that stays within a byte budget."""
