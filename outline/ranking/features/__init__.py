"""The signals by which files, declarations and tests are ranked."""
