"""Reading a task or a query: its words, names, paths and stack frames."""
