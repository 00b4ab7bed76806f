package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nimbot/nimbot/storage/tournament"

	"github.com/nimbot/nimbot/bot/terminal"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/cmd/bot/internal/playground"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/hosting"
)

// demoWorld is the demo's people and rooms. Their ids are in the databases that people keep, so they never change.
func demoWorld() playground.Config {
	const guild = "300000000000000001"
	var users []discordtest.User
	for i, name := range []string{"Ada", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gus", "Hana"} {
		users = append(users, discordtest.User{ID: fmt.Sprintf("1%017d", i+1), Name: name})
	}
	users[0].Permissions = discordtest.ManageGuild

	rooms := []playground.Room{
		{Channel: discordtest.Channel{ID: "200000000000000001", GuildID: guild}, Name: "general", Members: users},
		{Channel: discordtest.Channel{ID: "200000000000000002", GuildID: guild}, Name: "games", Members: users},
	}
	for i := range users {
		rooms = append(rooms, playground.Room{Channel: discordtest.Channel{ID: fmt.Sprintf("4%017d", i+1)}, Members: users[i : i+1]})
	}
	rooms = append(rooms, playground.Room{Channel: discordtest.Channel{ID: "500000000000000001", Friends: true}, Members: users[:2]})

	var languages []playground.Language
	for _, locale := range terminal.Languages()[1:] {
		languages = append(languages, playground.Language{Locale: locale, Name: terminal.LanguageName(locale)})
	}
	return playground.Config{Users: users, Rooms: rooms, Languages: languages, Suggestions: []playground.Suggestion{
		{Command: "nim play"},
		{Command: "nim rush"},
		{Command: "nim race"},
		{Command: "nim learn"},
		{Command: "nim challenge", Label: "anyone"},
		{Command: "nim explain", Label: "3 2 2", Args: "position=3+2+2"},
		{Command: "nim puzzle"},
		{Command: "nim tournament"},
		{Command: "nim leaderboard"},
		{Command: "nim help"},
	}}
}

var errRealGames = errors.New("a real bot has used this database, and the demo would spoil its games")

// openDemo opens a database that is new or the demo's own. It refuses any other untouched.
func openDemo(ctx context.Context, database string, users []discordtest.User) (*storage.Store, error) {
	found, err := hosting.Look(ctx, database)
	if err != nil {
		return nil, err
	}
	// The demo of older releases ran as the stand-in's application, and has always had the same people.
	stranger := func(id string) bool {
		return id != "" && id != discordtest.AppID && !slices.ContainsFunc(users, func(u discordtest.User) bool { return u.ID == id })
	}
	if found.Owner != "" && found.Owner != bot.DemoOwner || slices.ContainsFunc(slices.Concat(found.Applications, found.Players), stranger) {
		return nil, errRealGames
	}
	if err := hosting.CheckVacant(ctx, database); err != nil {
		return nil, err
	}
	store, err := abilities.Open(ctx, database, nil)
	if err != nil {
		return nil, err
	}
	if _, err := hosting.New(store).Claim(ctx, bot.DemoOwner); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

// resumeDemo has the bot post the boards of unfinished matches and the live cards again, since their messages went with the last run.
// In a friends' chat the bot cannot post unasked, so it returns what players must ask for.
func resumeDemo(ctx context.Context, database string, discord *discordtest.Server, world playground.Config) (requests []request, err error) {
	store, err := openDemo(ctx, database, world.Users)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	rooms := world.Rooms
	waits, err := store.Waits(ctx, storage.Shard{Count: 1}, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	var unposted []storage.Drawing
	for _, w := range waits {
		h, err := store.Header(ctx, w.ID)
		if err != nil {
			return nil, err
		}
		i := max(0, slices.IndexFunc(rooms, func(r playground.Room) bool { return r.ID == h.Channel })) // it may have begun in a thread
		for _, u := range rooms[i].Members {
			if rooms[i].Friends && u.ID == h.Host.ID {
				requests = append(requests, request{discord.As(u, rooms[i].Channel), "show:" + h.ID})
			}
		}
		if !slices.ContainsFunc(rooms, func(r playground.Room) bool { return r.ID == h.Board.Channel }) {
			h.Board.Channel = rooms[i].ID // its thread went with the last run
		}
		// A board that is behind and has no message is one that the bot posts.
		unposted = append(unposted, storage.Drawing{Match: h.ID, Message: storage.Message{Channel: h.Board.Channel}, Version: h.Version - 1})
	}
	friends, err := resumeCards(ctx, store, rooms)
	if err != nil {
		return nil, err
	}
	for _, room := range friends {
		requests = append(requests, request{discord.As(room.Members[0], room.Channel), "nothing:"}) // any answer brings a waiting card
	}
	for _, d := range unposted {
		if err := store.Posted(ctx, d); err != nil {
			return nil, err
		}
	}
	return requests, nil
}

// resumeCards takes from each live card its message, and returns the friends' chats that have one.
func resumeCards(ctx context.Context, store *storage.Store, rooms []playground.Room) (friends []playground.Room, err error) {
	ids, err := store.DueCards(ctx, storage.Shard{Count: 1}, math.MaxInt64, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	for _, room := range rooms { // in mid-round a tournament's card has no deadline
		if id, err := tournament.New(store).InChannel(ctx, room.GuildID, room.ID); err == nil {
			ids = append(ids, id)
		}
	}
	unposted := make(map[storage.Card]storage.CardDrawing)
	for _, id := range ids {
		c, err := store.Card(ctx, id)
		if err != nil {
			return nil, err
		}
		d := storage.CardDrawing{Message: storage.Message{Channel: c.Message.Channel}}
		switch i := slices.IndexFunc(rooms, func(r playground.Room) bool { return r.ID == c.Message.Channel }); {
		case i < 0: // its thread went with the last run
			d.Message.Channel = rooms[0].ID
		case rooms[i].Friends:
			d.Failure, friends = referee.CardNoToken, append(friends, rooms[i])
		}
		unposted[c] = d
	}
	for c, d := range unposted {
		err = errors.Join(err, store.RecordCard(ctx, c, d))
	}
	return friends, err
}

// A request is the verb and the match of a control that the demo uses for someone.
type request struct {
	by      discordtest.Actor
	control string
}

// askFor sends each as a form, which needs no message, and takes away any private answer, since nobody asked for that.
func askFor(ctx context.Context, discord *discordtest.Server, requests []request) error {
	for _, r := range requests {
		in, err := r.by.Submit(discordtest.Form{CustomID: r.control + ":0:0:"}, nil)
		if err != nil {
			return err
		}
		if answer, _ := in.Wait(ctx); answer.Message.EphemeralFor != "" {
			discord.DeleteMessage(answer.Message.ID)
		}
	}
	return nil
}
