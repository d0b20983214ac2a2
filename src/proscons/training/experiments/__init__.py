"""Cross-validation and tuning."""
