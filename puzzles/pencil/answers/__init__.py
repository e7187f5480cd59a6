"""The layers of an answer. Each says what a player enters, and how that is typed, drawn and played."""
