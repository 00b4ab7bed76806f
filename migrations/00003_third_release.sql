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
