"""Roma's own pages: its rules, the guided game, the checker and the print-outs."""
