"""From rows of text cells, as CSV, Excel and ARFF files give them, to typed columns."""
