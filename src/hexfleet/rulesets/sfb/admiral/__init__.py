"""The admiral bot."""
