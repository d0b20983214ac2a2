"""The only place that parses users' files."""
