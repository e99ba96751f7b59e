"""Open tables, leagues, results and ratings in the database."""
