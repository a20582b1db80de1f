"""Tiled maps. TMX is first put into the shape of the JSON format, so both have one interpretation."""
