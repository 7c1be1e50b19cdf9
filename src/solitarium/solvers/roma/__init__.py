"""Roma's two players: a solver that knows the piles' order, and a bot that does not."""
