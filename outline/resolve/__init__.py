"""What a name means: the declaration behind it, and from that the uses, overrides and calls."""
