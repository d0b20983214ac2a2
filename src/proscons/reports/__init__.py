"""Results as files and terminal views."""
