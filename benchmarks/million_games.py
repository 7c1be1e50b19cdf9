"""A million ended games and their tallies, written in bulk SQL that both databases understand.

It is the hardest case for a board: 50,000 registered players, all at one level, and all active
today. Player 1 has 20,000 of the games. No board or statistic reads a log, so none is written.
"""

from datetime import UTC, datetime
from typing import Any

from solitarium.core.confidence import wilson_interval
from solitarium.games import load_games
from solitarium.web.competition.periods import Period, daily_key, period_key

GAMES = 1_000_000
PLAYERS = 50_000
VETERANS_GAMES = 20_000

_COUNTING = "WITH RECURSIVE counted(n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM counted WHERE n < {})"  # noqa: E501
_WON = "CASE WHEN status = 'won' THEN 1 ELSE 0 END"


def fill(connection: Any, *, postgresql: bool) -> None:
    """Fill a site's empty database, through a connection of sqlite3 or of psycopg."""
    now = datetime.now(UTC)
    start = f"'{now:%Y-%m-%d} 00:00:00{'+00' if postgresql else ''}'"
    if postgresql:
        key, when = "lpad(to_hex(n), 32, '0')::uuid", f"{start}::timestamptz + n * interval '1 ms'"
    else:
        key = "printf('%032x', n)"
        when = f"strftime('%Y-%m-%d %H:%M:%f', {start}, (n / 1000.0) || ' seconds')"
    rules = load_games()["spider"]
    deal = rules.pack(rules.deal(2, 1))

    connection.execute(f"""
        INSERT INTO accounts_player (id, password, is_superuser, name, key, email, is_active,
            is_staff, joined, last_seen, preferences)
        {_COUNTING.format(PLAYERS)}
        SELECT n, '!', false, 'Player ' || n, 'player ' || n, '', true, false, {when}, {when},
            '{{}}'
        FROM counted""")
    # ``luck`` is a cheap scramble of n. About 40% are won, 50% lost and 10% skipped.
    connection.execute(f"""
        INSERT INTO play_storedgame (id, player_id, game, level, kind, deal, position, number,
            secret, randomness, brought, depth, moves, turn, step_turn, undone, status, assisted,
            started, score, milliseconds, paused, created, updated, ended, revision, last_hint,
            chained, synced)
        {_COUNTING.format(GAMES)}, lucky AS (
            SELECT n, (n * n % 1000003) * 7919 % 1000003 AS luck FROM counted)
        SELECT {key},
            CASE WHEN n <= {VETERANS_GAMES} THEN 1
                ELSE 2 + (n - {VETERANS_GAMES + 1}) * {PLAYERS - 1} / {GAMES - VETERANS_GAMES} END,
            'spider', 2, 'shuffled', '{deal}', '{deal}', '', '{"ab" * 32}', '', false,
            0, 110 + luck % 97, 0, 0, '[]',
            CASE WHEN luck % 10 < 4 THEN 'won' WHEN luck % 10 < 9 THEN 'lost' ELSE 'skipped' END,
            false, luck % 10 < 9, CASE WHEN luck % 10 < 4 THEN 10400 ELSE 0 END,
            200000 + luck, false, {when}, {when}, {when}, 0, '', 0, false
        FROM lucky""")
    connection.execute(f"""
        INSERT INTO stats_tally (id, player_id, game, level, kind, won, clean_won, lost, skipped,
            best_score, total_score, best_milliseconds, fewest_moves, streak, best_streak)
        SELECT player_id, player_id, 'spider', 2, 'shuffled', SUM({_WON}), SUM({_WON}),
            COUNT(*) FILTER (WHERE status = 'lost'), COUNT(*) FILTER (WHERE status = 'skipped'),
            MAX(score), SUM(score), MIN(milliseconds) FILTER (WHERE status = 'won'),
            MIN(moves) FILTER (WHERE status = 'won'), 0, 0
        FROM play_storedgame GROUP BY player_id""")
    connection.execute(f"""
        INSERT INTO stats_result (tally_id, number, won, ended, milliseconds)
        SELECT player_id, ROW_NUMBER() OVER so_far, SUM({_WON}) OVER so_far, ended,
            CASE WHEN status = 'won' THEN milliseconds END
        FROM play_storedgame WHERE status <> 'skipped'
        WINDOW so_far AS (PARTITION BY player_id ORDER BY ended, id)""")
    records = connection.execute("SELECT DISTINCT won, won + lost + skipped FROM stats_tally")
    ratings = " ".join(
        f"WHEN won = {won} AND won + lost + skipped = {played} "
        f"THEN {round(1e6 * wilson_interval(won, played)[0])}"
        for won, played in records.fetchall()
    )
    for period in (*(period_key(each, now.date()) for each in Period), daily_key(now.date())):
        connection.execute(f"""
            INSERT INTO competition_standing (player_id, game, level, period, listed, played,
                clean_won, points, milliseconds, moves, rating)
            SELECT player_id, game, level, '{period}', true, won + lost + skipped, won,
                total_score, best_milliseconds, fewest_moves, CASE {ratings} END
            FROM stats_tally""")
    connection.commit()
