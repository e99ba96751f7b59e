"""Frontier Space War, version 8, by Peter J Carroll."""
