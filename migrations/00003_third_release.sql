-- +goose Up

-- ===== Processes =====

-- The Discord application that the database belongs to. Under another, its servers would seem to have removed the bot.
CREATE TABLE owner (
    id             BIGINT NOT NULL PRIMARY KEY CHECK (id = 1),
    application_id TEXT   NOT NULL
);

-- Of the processes that want a shard, one serves it and the others wait. None runs during a migration.
DELETE FROM runners;
ALTER TABLE runners ADD COLUMN serving BIGINT NOT NULL DEFAULT 0 CHECK (serving IN (0, 1));

-- ===== Servers =====

-- removed_at is now the later of the removal and the last use, and no row is 'used'. When those were last used is
-- not known. They get a time far ahead, which the bot sets back to the present when it next connects.
UPDATE removals SET state = 'waiting', removed_at = 9000000000000000
WHERE state = 'used' OR state = 'waiting' AND guild_id IN (SELECT server_id FROM visited_servers);

-- ===== Players =====

-- A likeness spells Cyrillic and Greek letters as the Latin ones that they look like.
UPDATE members SET likeness = replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(likeness,
    'а', 'a'), 'в', 'b'), 'е', 'e'), 'к', 'k'), 'м', 'm'), 'н', 'h'), 'о', 'o'), 'р', 'p'), 'с', 'c'), 'т', 't'), 'у', 'y')
WHERE length(likeness) <> octet_length(likeness);
UPDATE members SET likeness = replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(likeness,
    'х', 'x'), 'ѕ', 's'), 'і', 'i'), 'ј', 'j'), 'ԁ', 'd'), 'һ', 'h'), 'ԛ', 'q'), 'ԝ', 'w'), 'α', 'a'), 'β', 'b'), 'ε', 'e')
WHERE length(likeness) <> octet_length(likeness);
UPDATE members SET likeness = replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(likeness,
    'ζ', 'z'), 'η', 'h'), 'ι', 'i'), 'κ', 'k'), 'μ', 'm'), 'ν', 'v'), 'ο', 'o'), 'ρ', 'p'), 'τ', 't'), 'υ', 'y'), 'χ', 'x')
WHERE length(likeness) <> octet_length(likeness);

-- ===== Puzzles =====

-- The days on which the bot was connected. One that is missing after the first ends nobody's streak:
-- it gets an entry without an answer.
CREATE TABLE days_served (
    day BIGINT NOT NULL PRIMARY KEY
);
ALTER TABLE entries ADD COLUMN downtime BIGINT NOT NULL DEFAULT 0;

-- ===== Tournaments =====

-- Why a player is withdrawn. Empty if they are not, or if that was not stored.
ALTER TABLE tournament_players ADD COLUMN reason TEXT NOT NULL DEFAULT '';

-- 'host' or 'admin'. Empty if neither cancelled it, or if that was not stored.
ALTER TABLE tournaments ADD COLUMN cancelled_by TEXT NOT NULL DEFAULT '';

-- ===== Problem sets =====

-- If not 0, the deadline ends a span of this length, and downtime moves it.
ALTER TABLE cards ADD COLUMN allowance_ms BIGINT NOT NULL DEFAULT 0;
UPDATE cards SET allowance_ms = deadline - (SELECT posed_at FROM problem_sets s WHERE s.id = cards.id)
WHERE deadline IS NOT NULL AND id IN (SELECT id FROM problem_sets WHERE closed_at = 0);
-- So does the week of a tournament that is open.
UPDATE cards SET allowance_ms = 604800000, deadline = (SELECT next_at FROM tournaments t WHERE t.id = cards.id)
WHERE id IN (SELECT id FROM tournaments WHERE status = 'open');

-- The keys of what is left of a set's positions without boards that cancel, with spaces between them.
ALTER TABLE problem_sets ADD COLUMN parts TEXT NOT NULL DEFAULT '';

-- The fingerprints in problems.secrets, one a row, for as long as their set is open.
CREATE TABLE problem_secrets (
    fingerprint TEXT   NOT NULL,
    set_id      TEXT   NOT NULL REFERENCES problem_sets (id) ON DELETE CASCADE,
    number      BIGINT NOT NULL,
    near        BIGINT NOT NULL CHECK (near IN (0, 1)), -- it is that of a position one move on
    PRIMARY KEY (fingerprint, set_id, number)
);
CREATE INDEX problem_secrets_by_set ON problem_secrets (set_id);

INSERT INTO problem_secrets (fingerprint, set_id, number, near)
WITH RECURSIVE split (set_id, number, near, rest) AS (
    SELECT set_id, number, 0, secrets FROM problems JOIN problem_sets ON id = set_id WHERE closed_at = 0 AND secrets <> ''
    UNION ALL SELECT set_id, number, 1, substr(rest, 14) FROM split WHERE length(rest) > 12)
SELECT substr(rest, 1, 12), set_id, number, MIN(near) FROM split GROUP BY 1, 2, 3;

-- A dealt problem by its own fingerprint.
CREATE INDEX pupil_answers_by_fingerprint ON pupil_answers (substr(secrets, 1, 12)) WHERE answered_at = 0;

-- ===== Stars =====

-- The highest level beaten without hints in each game, as ",chomp=2,nim=4" in order of name.
ALTER TABLE standings ADD COLUMN stars TEXT NOT NULL DEFAULT '';
CREATE VIEW earned_stars AS
WITH deals (place, setup) AS (VALUES (1, 'chomp'), (2, 'cram'), (3, 'fibnim'), (4, 'graph'), (5, 'kayles'), (6, 'mixed'), (7, 'nim'),
        (8, 'staircase'), (9, 'take 1-4'), (10, 'turtles'), (11, 'wythoff')),
    levels (bot, level) AS (VALUES ('bot:easy', 1), ('bot:medium', 2), ('bot:hard', 3), ('bot:perfect', 4)),
    best AS (
        SELECT COALESCE(alias, winner_id) AS player_id, r.guild_id, r.season, place, d.setup, MAX(level) AS level
        FROM results r JOIN levels ON bot = loser_id JOIN matches m ON m.id = match_id JOIN deals d ON d.setup = m.setup
        LEFT JOIN forgettings f ON f.player_id = winner_id
        WHERE ruling IN ('', 'counts') AND NOT EXISTS (SELECT 1 FROM events e WHERE e.match_id = m.id AND kind IN ('hint', 'explain'))
        GROUP BY 1, 2, 3, 4, 5)
SELECT player_id, guild_id, season, SUM(level) AS score, string_agg(',' || replace(setup, ' ', '') || '=' || level, '' ORDER BY place) AS stars
FROM best JOIN standings USING (player_id, guild_id, season) GROUP BY 1, 2, 3;
UPDATE standings SET stars = e.stars FROM earned_stars e
WHERE e.player_id = standings.player_id AND e.guild_id = standings.guild_id AND e.season = standings.season;
INSERT INTO scores (player_id, guild_id, season, board, hidden, score, lapsed_score)
SELECT player_id, guild_id, season, 'stars', CASE WHEN hidden + departed > 0 THEN 1 ELSE 0 END, score, 0
FROM earned_stars JOIN members USING (player_id, guild_id);
INSERT INTO census (guild_id, season, board, score, players)
SELECT guild_id, season, board, score, COUNT(*) FROM scores WHERE board = 'stars' AND hidden = 0 GROUP BY 1, 2, 3, 4;
DROP VIEW earned_stars;

-- ===== Races and rushes =====

-- What a card of either kind shows.
CREATE TABLE contests (
    id         TEXT   NOT NULL PRIMARY KEY REFERENCES cards (id) ON DELETE CASCADE,
    guild_id   TEXT   NOT NULL,
    channel_id TEXT   NOT NULL,
    host_id    TEXT   NOT NULL, -- empty once they are forgotten
    locale     TEXT   NOT NULL, -- in a rush, the host's
    setup      TEXT   NOT NULL,
    rounds     BIGINT NOT NULL, -- 0 in a rush
    seconds    BIGINT NOT NULL, -- for a round, or for the whole rush
    stage      TEXT   NOT NULL CHECK (stage IN ('open', 'asking', 'showing', 'over')),
    round      BIGINT NOT NULL,
    asked      BIGINT NOT NULL, -- questions so far. A round that is repeated has two
    question   TEXT   NOT NULL,
    asked_at   BIGINT NOT NULL, -- when a race's question came into view
    ends_at    BIGINT NOT NULL, -- the stage
    missed     TEXT   NOT NULL  -- a rush's questions that were answered wrongly, with an empty line after each
);
CREATE UNIQUE INDEX one_race_a_channel ON contests (guild_id, channel_id) WHERE rounds > 0 AND stage <> 'over';
CREATE UNIQUE INDEX one_rush_a_player ON contests (host_id) WHERE rounds = 0 AND stage <> 'over';
CREATE INDEX contests_asking ON contests (id) WHERE stage = 'asking';

CREATE TABLE contestants (
    contest_id TEXT   NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    player_id  TEXT   NOT NULL,
    name       TEXT   NOT NULL,
    username   TEXT   NOT NULL,
    points     BIGINT NOT NULL,
    round      BIGINT NOT NULL, -- the last that they answered
    gain       BIGINT NOT NULL, -- its part of the points
    PRIMARY KEY (contest_id, player_id)
);
CREATE INDEX contestants_by_player ON contestants (player_id);

-- A player's best rush of a week, which counts from Monday 1969-12-29 UTC.
CREATE TABLE rushes (
    player_id TEXT   NOT NULL,
    guild_id  TEXT   NOT NULL,
    season    BIGINT NOT NULL,
    setup     TEXT   NOT NULL,
    week      BIGINT NOT NULL,
    score     BIGINT NOT NULL,
    PRIMARY KEY (player_id, guild_id, season, setup, week)
);
ALTER TABLE standings ADD COLUMN rush BIGINT NOT NULL DEFAULT 0; -- the best of rush_week
ALTER TABLE standings ADD COLUMN rush_week BIGINT NOT NULL DEFAULT 0;

-- For the share of a day's answers that were right.
CREATE INDEX answers_by_day ON answers (day, correct);
CREATE INDEX harder_answers_by_day ON harder_answers (day, round, correct);
