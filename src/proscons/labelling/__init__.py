"""From pros and cons boxes to keyphrases to labelled sentences (Alvarez 2019, chapter 3)."""
