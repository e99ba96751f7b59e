"""Starmada X with the VBAM:SX fan rules. `shipyard` is the public module; docs/python.md describes it."""
