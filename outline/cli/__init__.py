"""The `outline` command: a thin layer over the API and the renderers."""
