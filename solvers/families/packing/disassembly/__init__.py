"""Taking assemblies apart by straight slides."""
