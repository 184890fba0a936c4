"""One module for each output, all drawing the same scene."""
