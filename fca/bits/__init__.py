"""Sets of positions in each of their forms, and every conversion between those."""
