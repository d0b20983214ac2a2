"""From findings to the problems and merits that they speak of."""
