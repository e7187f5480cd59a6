"""The layers of a puzzle. Each says where something stands, and how it is typed, turned, drawn and edited."""
