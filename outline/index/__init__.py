"""The SQLite store, and keeping it fresh."""
