"""Bytes and text, read within limits."""
