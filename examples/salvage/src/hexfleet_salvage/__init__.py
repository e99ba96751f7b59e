"""Salvage Rights: tugs race for wrecks that are falling into a black hole."""
