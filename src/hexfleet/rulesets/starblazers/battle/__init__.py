"""The battle: its state, its decisions and the steps of a turn."""
