"""From labelled sentences to a model folder; the only place with torch."""
