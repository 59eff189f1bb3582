"""What realms do at home: raising, training and paying troops, and living off the land."""
