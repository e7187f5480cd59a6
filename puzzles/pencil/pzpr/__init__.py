"""puzz.link's two formats: addresses, and the boards that it saves as pzprv3."""
