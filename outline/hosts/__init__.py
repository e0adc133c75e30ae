"""The tools inside agents: the MCP server, the read guard, the Pi package, and their setup."""
