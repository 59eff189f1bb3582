"""The five turns of a month on the map, and the supply of the forces that take them."""
