"""Clean-up of running text."""
