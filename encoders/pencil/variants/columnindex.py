from encoders.pencil.rules.indexing import indexing

VARIANT = indexing("columnindex", 1, "red", "#f7d2cf")
