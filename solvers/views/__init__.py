"""What `view` shows of each family, and how results show themselves in a notebook."""
