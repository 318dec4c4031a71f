"""One module for each procedure, and the list of them."""
