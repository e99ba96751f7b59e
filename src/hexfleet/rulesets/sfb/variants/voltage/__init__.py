"""Cruel Voltage (SP3001), and the PFs that it needs. The game's manual has the rules of both."""
