"""Star Fleet Battles: the impulse engine. docs/sfb-variants.md says how a variant builds on it."""
