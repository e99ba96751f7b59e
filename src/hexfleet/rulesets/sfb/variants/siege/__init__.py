"""The Andromedan Siege: the module `siege`. The game's manual has its rules."""
