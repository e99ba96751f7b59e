"""The game server: store, seats and routes. It names no ruleset."""
