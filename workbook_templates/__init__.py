"""The sample campaign of each game, as data."""
