"""Pages: markdown under a key, in a folder that agents share."""
