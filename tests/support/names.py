"""A name that tries every way out of text: markup, a comment, a template field and a terminal's escape."""

MARKUP = "</script><b>x"
HOSTILE = MARKUP + "<!--<script>\"'&amp;{{data}}\x1b[2J"
SHOWN = HOSTILE.replace("\x1b", "\ufffd")
