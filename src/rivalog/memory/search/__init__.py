"""The vector and keyword indexes. They stand beside the record and can be rebuilt."""
