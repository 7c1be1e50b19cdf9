"""Starting granian and its workers."""
