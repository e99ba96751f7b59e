"""The battle: its state, and one module for each phase."""
