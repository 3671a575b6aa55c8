"""One short script a page, and what they share. Pages call the library and hold no mathematics."""
