"""Finding the fair price of a rule or a ship by play."""
