"""Roma's own pages: rules, the guided game, the checker, crosswords, print-outs and decks."""
