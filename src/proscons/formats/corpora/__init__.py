"""Research formats: labelled corpora, collections, topics, runs and word lists."""
