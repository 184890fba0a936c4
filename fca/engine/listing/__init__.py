"""Count, stream or store all concepts, and find their covers."""
