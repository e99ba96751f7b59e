"""The vocabulary in which weapon abilities and equipment are written, whether printed or invented."""
