-- +goose Up

-- Times are Unix milliseconds. guild_id is empty in a direct message.

-- A match is this header and its events. The position is never stored: it is replayed.
CREATE TABLE matches (
    id               TEXT   NOT NULL PRIMARY KEY,
    guild_id         TEXT   NOT NULL,
    lane             BIGINT NOT NULL, -- modulo the shard count, the shard that looks after the match
    channel_id       TEXT   NOT NULL,
    locale           TEXT   NOT NULL,
    host_id          TEXT   NOT NULL,
    host_name        TEXT   NOT NULL,
    guest_id         TEXT   NOT NULL, -- empty while a challenge is open to anyone
    guest_name       TEXT   NOT NULL,
    setup            TEXT   NOT NULL,
    first_seat       BIGINT NOT NULL CHECK (first_seat IN (-1, 0, 1)), -- by lot, host, guest
    clock_ms         BIGINT NOT NULL,
    rated            BIGINT NOT NULL CHECK (rated IN (0, 1)),
    rematch_of       TEXT   NOT NULL,
    created_at       BIGINT NOT NULL,
    status           TEXT   NOT NULL CHECK (status IN ('pending', 'live', 'finished', 'cancelled', 'unreadable')),
    deadline         BIGINT,          -- null once nothing is awaited
    allowance_ms     BIGINT NOT NULL, -- the whole time given for what is awaited
    version          BIGINT NOT NULL,
    shown_version    BIGINT NOT NULL, -- the version that the board's message shows
    board_channel_id TEXT   NOT NULL,
    board_message_id TEXT   NOT NULL, -- empty while there is no message to edit
    -- SQLite lets any column hold any type. One bad value in these would stop the clocks of a whole shard.
    CONSTRAINT whole_numbers CHECK (
        lane = CAST(lane AS BIGINT) AND deadline = CAST(deadline AS BIGINT) AND allowance_ms = CAST(allowance_ms AS BIGINT)
        AND version = CAST(version AS BIGINT) AND shown_version = CAST(shown_version AS BIGINT)
    )
);
CREATE INDEX matches_by_age ON matches (created_at, id);
CREATE INDEX matches_by_host ON matches (host_id, guest_id, created_at);
CREATE INDEX matches_by_guest ON matches (guest_id);
CREATE INDEX matches_due ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_stale ON matches (id) WHERE shown_version < version;
CREATE INDEX matches_pending ON matches (host_id, guild_id) WHERE status = 'pending';
-- One pending challenge for each pair, whichever of the two made it.
CREATE UNIQUE INDEX matches_pair ON matches (
    guild_id,
    (CASE WHEN host_id < guest_id THEN host_id ELSE guest_id END),
    (CASE WHEN host_id < guest_id THEN guest_id ELSE host_id END)
) WHERE status = 'pending';

CREATE TABLE events (
    match_id TEXT   NOT NULL REFERENCES matches (id),
    seq      BIGINT NOT NULL,
    kind     TEXT   NOT NULL,
    seat     BIGINT NOT NULL CHECK (seat IN (-1, 0, 1)), -- nobody, host, guest
    data     TEXT   NOT NULL,
    at       BIGINT NOT NULL,
    PRIMARY KEY (match_id, seq)
);

-- One row for each person in a match that has started.
CREATE TABLE seats (
    match_id   TEXT   NOT NULL REFERENCES matches (id),
    player_id  TEXT   NOT NULL,
    guild_id   TEXT   NOT NULL,
    channel_id TEXT   NOT NULL,
    ended_at   BIGINT,
    PRIMARY KEY (match_id, player_id)
);
CREATE UNIQUE INDEX seats_taken ON seats (player_id, channel_id) WHERE ended_at IS NULL;
CREATE INDEX seats_by_player ON seats (player_id, guild_id, ended_at) WHERE ended_at IS NOT NULL;

-- A server has a row once an admin has changed something. Until then it is in season 1.
CREATE TABLE guilds (
    guild_id TEXT   NOT NULL PRIMARY KEY,
    season   BIGINT NOT NULL DEFAULT 1,
    language TEXT   NOT NULL DEFAULT '' -- empty follows Discord's setting
);

-- A player in a server.
CREATE TABLE members (
    player_id TEXT   NOT NULL,
    guild_id  TEXT   NOT NULL,
    name      TEXT   NOT NULL,
    hidden    BIGINT NOT NULL DEFAULT 0 CHECK (hidden IN (0, 1)),
    PRIMARY KEY (player_id, guild_id)
);

-- One row for each finished game, which says in which season it counts.
CREATE TABLE results (
    match_id  TEXT   NOT NULL REFERENCES matches (id),
    game      BIGINT NOT NULL,
    guild_id  TEXT   NOT NULL,
    season    BIGINT NOT NULL,
    winner_id TEXT   NOT NULL,
    loser_id  TEXT   NOT NULL,
    ended_at  BIGINT NOT NULL,
    PRIMARY KEY (match_id, game)
);
CREATE INDEX results_by_pair ON results (winner_id, loser_id, guild_id, season);
CREATE INDEX results_by_age ON results (guild_id, ended_at);

-- The sums of a player's results and puzzles, kept by the transaction that adds one.
CREATE TABLE standings (
    player_id       TEXT   NOT NULL,
    guild_id        TEXT   NOT NULL,
    season          BIGINT NOT NULL,
    wins            BIGINT NOT NULL, -- against people
    losses          BIGINT NOT NULL,
    unaided_wins    BIGINT NOT NULL,
    bot_wins        BIGINT NOT NULL,
    bot_losses      BIGINT NOT NULL,
    best_level      BIGINT NOT NULL, -- 0 for none, 1 for easy, up to 4 for perfect
    best_level_wins BIGINT NOT NULL,
    found           BIGINT NOT NULL, -- winning moves, out of choices
    choices         BIGINT NOT NULL,
    sets_won        BIGINT NOT NULL,
    sets_drawn      BIGINT NOT NULL,
    sets_lost       BIGINT NOT NULL,
    rating          DOUBLE PRECISION NOT NULL, -- these four are 0 before the first set
    deviation       DOUBLE PRECISION NOT NULL,
    volatility      DOUBLE PRECISION NOT NULL,
    rated_at        BIGINT NOT NULL,
    puzzles         BIGINT NOT NULL,
    solved          BIGINT NOT NULL,
    streak          BIGINT NOT NULL, -- as it stood on puzzle_day
    best_streak     BIGINT NOT NULL,
    puzzle_day      BIGINT NOT NULL,
    PRIMARY KEY (player_id, guild_id, season)
);

-- Standings as the numbers that leaderboards sort by. Some fall with time alone:
-- at lapses_at, score becomes lapsed_score.
CREATE TABLE scores (
    player_id    TEXT   NOT NULL,
    guild_id     TEXT   NOT NULL,
    season       BIGINT NOT NULL,
    board        TEXT   NOT NULL,
    hidden       BIGINT NOT NULL, -- a copy from members, so that one index gives a page
    score        BIGINT NOT NULL,
    lapses_at    BIGINT,
    lapsed_score BIGINT NOT NULL,
    PRIMARY KEY (player_id, guild_id, season, board)
);
CREATE INDEX scores_ranked ON scores (guild_id, season, board, hidden, score DESC, player_id);
CREATE INDEX scores_lapsing ON scores (guild_id, season, board, lapses_at) WHERE lapses_at IS NOT NULL;

-- How many players who are not hidden have each score, so that a rank needs no count of players.
CREATE TABLE census (
    guild_id TEXT   NOT NULL,
    season   BIGINT NOT NULL,
    board    TEXT   NOT NULL,
    score    BIGINT NOT NULL,
    players  BIGINT NOT NULL,
    PRIMARY KEY (guild_id, season, board, score)
);

-- A player's rating after each of their sets in a season, counting from 1.
CREATE TABLE ratings (
    player_id  TEXT   NOT NULL,
    guild_id   TEXT   NOT NULL,
    season     BIGINT NOT NULL,
    set_number BIGINT NOT NULL,
    match_id   TEXT   NOT NULL REFERENCES matches (id),
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    rated_at   BIGINT NOT NULL,
    PRIMARY KEY (player_id, guild_id, season, set_number)
);
CREATE UNIQUE INDEX ratings_once ON ratings (match_id, player_id);

-- A player's one attempt at a daily puzzle. Days count from 1970-01-01 UTC.
CREATE TABLE answers (
    player_id TEXT   NOT NULL,
    day       BIGINT NOT NULL,
    notation  TEXT   NOT NULL,
    move      TEXT   NOT NULL, -- empty for "no winning move"
    correct   BIGINT NOT NULL CHECK (correct IN (0, 1)),
    PRIMARY KEY (player_id, day)
);

-- The servers and seasons in which an answer counts.
CREATE TABLE entries (
    player_id TEXT   NOT NULL,
    day       BIGINT NOT NULL,
    guild_id  TEXT   NOT NULL,
    season    BIGINT NOT NULL,
    PRIMARY KEY (player_id, day, guild_id, season)
);

-- When each shard was last known to hear its players, so that downtime is charged to nobody.
CREATE TABLE shards (
    shard_count BIGINT NOT NULL CHECK (shard_count > 0 AND shard_count = CAST(shard_count AS BIGINT)),
    shard_id    BIGINT NOT NULL CHECK (shard_id = CAST(shard_id AS BIGINT)),
    seen_at     BIGINT NOT NULL CHECK (seen_at = CAST(seen_at AS BIGINT)),
    PRIMARY KEY (shard_count, shard_id)
);

-- Explained positions whose text is too long for a button's id. Nothing says who asked.
CREATE TABLE bookmarks (
    id       TEXT NOT NULL PRIMARY KEY,
    notation TEXT NOT NULL
);
