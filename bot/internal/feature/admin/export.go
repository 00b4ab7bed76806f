package admin

import (
	"context"
	"errors"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/spreadsheet"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
)

const (
	errNoSuchSeason serve.Refusal = "export_season"

	// An export waits for its turn, and then reads, until these times after it was asked for.
	longestWait   = 5 * time.Second
	longestExport = 7 * time.Second
)

func (f feature) export(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	if !r.AppPermissions.Has(discord.AttachFiles) {
		return serve.Reply{}, serve.ErrCannotAttach
	}
	began := time.Now()
	season, err := f.chosenSeason(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	var since time.Time
	if r.Options.Has("since") {
		if since, err = parseDate(r.Options.String("since")); err != nil {
			return serve.Reply{}, err
		}
	}
	select {
	case f.exporting <- struct{}{}:
		defer func() { <-f.exporting }()
	case <-time.After(longestWait):
		return serve.Reply{}, serve.ErrBusy
	}
	message, err := exportPart(r.Voice, f.archive.Games(ctx, r.Place.TableOwner(), season, since), func(s *spreadsheet.Sheet) bool {
		return s.Full() || time.Since(began) > longestExport
	})
	if message.Text == "" && season == 0 && since.IsZero() {
		message.Text = r.Voice.Say("admin.export_empty", nil)
	} else if message.Text == "" {
		message.Text = r.Voice.Say("admin.export_none", nil)
	}
	return serve.Private(message), err
}

// chosenSeason returns 0 for all seasons.
func (f feature) chosenSeason(ctx context.Context, r *serve.Request) (int, error) {
	if !r.Options.Has("season") {
		return 0, nil
	}
	present, err := f.tables.Season(ctx, r.Place.TableOwner())
	if err != nil {
		return 0, err
	}
	season, err := strconv.Atoi(strings.TrimSpace(r.Options.String("season")))
	if err != nil || season < 1 || season > present {
		return 0, errNoSuchSeason
	}
	return season, nil
}

// exportPart writes games until there are enough, and then says how to get the rest. With no games the message is empty.
func exportPart(v words.Voice, games iter.Seq2[archive.Result, error], enough func(*spreadsheet.Sheet) bool) (ui.Message, error) {
	var (
		file            = spreadsheet.New(columns()...)
		written, unread int64
		last            time.Time
		notes           []string
	)
	for r, err := range games {
		if errors.Is(err, referee.ErrUnreadable) {
			unread++
			continue
		}
		if err != nil {
			return ui.Message{}, err
		}
		// A part ends between two seconds, so that the next neither repeats a game nor misses one.
		ended := r.Match.Games[r.Game].Ended.UTC().Truncate(time.Second)
		if written > 0 && ended.After(last) && enough(file) {
			notes = append(notes, v.Say("admin.export_rest", words.With{"Since": ended.Format(time.DateTime)}))
			break
		}
		file.Add(row(v, r)...)
		written, last = written+1, ended
	}
	var message ui.Message
	if written > 0 {
		message = file.Close()
		message.CSVName = "results to " + last.Format("2006-01-02 150405")
		message.Text = v.Count("admin.exported", written, nil)
	}
	if message.Zip != nil {
		message.Text += " " + v.Say("admin.export_zipped", nil)
	}
	if unread > 0 {
		notes = append(notes, v.Say("admin.export_unread", words.With{"Games": words.Number(unread)}))
	}
	message.Text = strings.TrimSpace(message.Text + "\n" + strings.Join(notes, "\n"))
	return message, nil
}
