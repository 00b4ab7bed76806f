package rest

import (
	"context"
	"errors"
	"net/http"

	"github.com/nimbot/nimbot/bot/internal/discord"
)

// Guilds lists the servers that the bot user is in.
func (c *Client) Guilds(ctx context.Context) (ids []string, err error) {
	const path, fullPage = "/users/@me/guilds", 200
	for after := "0"; ; after = ids[len(ids)-1] {
		var page []withID
		r := request{op: "list servers", method: http.MethodGet, path: path + "?after=" + after, route: path, repeat: true}
		if err := r.call(ctx, c, &page); err != nil {
			return nil, err
		}
		for _, g := range page {
			ids = append(ids, g.ID)
		}
		if len(page) < fullPage {
			return ids, nil
		}
	}
}

// InGuild asks whether the bot user is in a server.
func (c *Client) InGuild(ctx context.Context, guildID string) (bool, error) {
	return reached(get("read server", "/guilds/"+guildID).call(ctx, c, nil))
}

// reached turns the outcome of a call about a server into yes, no or an error.
// Only Discord's own codes mean no: a bare 403 or 404 may be a proxy's.
func reached(err error) (bool, error) {
	const unknownGuild, missingAccess = 10004, 50001
	if e, ok := errors.AsType[*Error](err); ok && (e.Code == unknownGuild || e.Code == missingAccess) {
		return false, nil
	}
	return err == nil, err
}

// Member returns a member of a server. It asks only once, even if Discord is unwell.
func (c *Client) Member(ctx context.Context, guildID, userID string) (discord.User, error) {
	var member discord.Member
	route := "/guilds/" + guildID + "/members"
	err := request{op: "get member", method: http.MethodGet, path: route + "/" + userID, route: route}.call(ctx, c, &member)
	return member.Named(), err
}
