"""The captain."""
