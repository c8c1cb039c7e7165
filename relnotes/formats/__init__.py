"""Reading and writing file formats, on strings and bytes."""
