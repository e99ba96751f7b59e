"""The bots of Frontier Space War. Each sees only a view."""
