"""The trial battles by which a rule or a ship is priced. The lab fights them and works out the price."""
