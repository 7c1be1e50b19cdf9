"""Starting, storing and playing games, whichever game it is."""
