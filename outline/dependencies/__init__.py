"""The packages that are installed for a project: finding them, and following names into them."""
