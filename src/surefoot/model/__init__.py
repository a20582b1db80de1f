"""What a level is made of, as plain data. Knows no physics and no file format."""
