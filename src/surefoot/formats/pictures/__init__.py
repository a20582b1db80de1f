"""Collision shapes from the pictures of tiles that have none."""
