"""The commands that run tests, one module for each ecosystem. We never run them."""
