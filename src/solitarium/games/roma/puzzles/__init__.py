"""Fill-the-gap crosswords, each with exactly one solution.

Every line is a sum, ``a + b = c``. The site makes the same crosswords in the browser, with the
scripts in ``web/static/games/roma/puzzles``.
"""
