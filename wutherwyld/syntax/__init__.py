"""Bytes to text to a tree with spans. Private, and the only layer that imports lark."""
