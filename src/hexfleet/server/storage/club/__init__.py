"""The club's players: their names, their devices and the seats that they hold."""
