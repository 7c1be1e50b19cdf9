"""Spider's solver, which sees every card, and its coach, which sees what a player sees."""
