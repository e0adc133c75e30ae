"""From text to declarations, imports and references."""
