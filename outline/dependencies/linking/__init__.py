"""The resolver, with module systems whose imports lead on into installed packages."""
