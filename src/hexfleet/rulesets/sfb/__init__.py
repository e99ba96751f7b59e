"""Star Fleet Battles: the impulse engine. docs/sfb.md says how a variant builds on it."""
