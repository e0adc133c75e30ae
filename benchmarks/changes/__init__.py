"""The functions that `diff` lists for real commits, against the language's own parser."""
