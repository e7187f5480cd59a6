"""The native engine for exact cover, on which packings are solved too."""
