package gateway

import (
	"errors"
	"fmt"

	"github.com/gorilla/websocket"

	"github.com/nimbot/nimbot/bot/internal/discord/rest"
)

// ErrShardCount means that Discord wants another number of shards.
var ErrShardCount = errors.New("the number of shards is refused")

// fatalCodes are the close codes that forbid reconnecting, and what each means.
var fatalCodes = map[int]error{
	4004: rest.ErrBadToken,
	4010: ErrShardCount,
	4011: fmt.Errorf("%w: the bot is in too many servers for it", ErrShardCount),
	4012: errors.New("the API version is no longer served"),
	4013: errors.New("the intents were refused"),
	4014: errors.New("the intents were refused"),
}

// fatal words the end of a connection after which another cannot help. For any other it returns nil.
func fatal(err error) error {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok && fatalCodes[closed.Code] != nil {
		return fmt.Errorf("discord: the gateway closed with code %d: %w", closed.Code, fatalCodes[closed.Code])
	}
	if errors.Is(err, rest.ErrBadToken) {
		return err
	}
	return nil
}
