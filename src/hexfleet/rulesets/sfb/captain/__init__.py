"""The captain bot."""
