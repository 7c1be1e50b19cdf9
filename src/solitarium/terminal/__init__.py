"""Playing in a terminal. Each game has a folder, with its ``board`` and its ``plain`` text."""
