"""Where each package manager puts things. Files are only read: no program is run."""
