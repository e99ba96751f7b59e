"""Starmada X with the VBAM:SX fan rules. `shipyard` is the public module; docs/shipyard.md describes it."""
