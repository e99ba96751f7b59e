"""Open tables, leagues and ratings."""
