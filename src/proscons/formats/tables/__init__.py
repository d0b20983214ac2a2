"""Users' files of reviews."""
