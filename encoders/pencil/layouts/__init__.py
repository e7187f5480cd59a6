"""Random layouts and answers for recipes to choose from, a file for each kind."""
