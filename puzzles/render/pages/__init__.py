"""Self-contained pages: the HTML, CSS and JavaScript in `web`, and the Python that fills them."""
