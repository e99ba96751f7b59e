"""What every game shares. Nothing here knows a game or an I/O framework."""
