"""Reading text that does not parse: its blocks one at a time, and the line rules."""
