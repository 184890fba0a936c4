"""Tables of numbers and labels as contexts, and their scaling."""
