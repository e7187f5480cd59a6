"""The editor: a page, the local server behind it, and the process that searches for it."""
