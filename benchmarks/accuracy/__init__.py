"""How often a tool's rows have the name and lines that the language's own parser gives."""
