"""How well, and how fast, questions are read."""
