"""Both papers' tables and figures, made again: one module a chapter, and one report."""
