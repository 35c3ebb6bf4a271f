"""What is wrong with a story, and where: places, codes, the catalogue and rendering."""
