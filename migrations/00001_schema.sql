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
    board_message_id TEXT   NOT NULL  -- empty while there is no message to edit
);
CREATE INDEX matches_by_age ON matches (created_at, id);
CREATE INDEX matches_by_host ON matches (host_id, guest_id, created_at);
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

-- Kept up to date by the transaction that ends a game.
CREATE TABLE standings (
    guild_id     TEXT   NOT NULL,
    player_id    TEXT   NOT NULL,
    name         TEXT   NOT NULL DEFAULT '',
    wins         BIGINT NOT NULL DEFAULT 0,
    losses       BIGINT NOT NULL DEFAULT 0,
    unaided_wins BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, player_id)
);
CREATE INDEX standings_by_wins ON standings (guild_id, unaided_wins DESC, player_id);

-- When each shard was last known to hear its players, so that downtime is charged to nobody.
CREATE TABLE shards (
    shard_count BIGINT NOT NULL,
    shard_id    BIGINT NOT NULL,
    seen_at     BIGINT NOT NULL,
    PRIMARY KEY (shard_count, shard_id)
);

-- Explained positions whose text is too long for a button's id. Nothing says who asked.
CREATE TABLE bookmarks (
    id       TEXT NOT NULL PRIMARY KEY,
    notation TEXT NOT NULL
);
