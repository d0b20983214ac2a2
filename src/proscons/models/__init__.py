"""Model folders and the classifiers that need no torch."""
