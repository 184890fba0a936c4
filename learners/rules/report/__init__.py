"""One offline page that shows how a model does on rows that it has not seen."""
