package bot

import "context"

func (b *Bot) help(_ context.Context, r *request) (reply, error) {
	return private(r.voice.Help(r.GuildID != "")), nil
}

func (b *Bot) suggest(_ context.Context, r *request) (reply, error) {
	return reply{choices: r.voice.Suggestions(r.Options.String(r.Focused), r.Focused == "game")}, nil
}
