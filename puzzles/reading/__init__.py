"""What all readers share: text as people type it, TOML tables, and telling formats apart."""
