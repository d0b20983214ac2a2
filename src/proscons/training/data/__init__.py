"""The examples that a run trains on."""
