"""The games. Each is found through the `hexfleet.rulesets` entry point."""
