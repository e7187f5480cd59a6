from encoders.pencil.rules.indexing import indexing

VARIANT = indexing("rowindex", 0, "blue", "#cfe6f7")
