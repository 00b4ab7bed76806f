package class

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
)

const (
	mostUnsaved = 1024
	savingTime  = time.Second // a refusal must not wait long for a database that may be its cause
)

// keep adds to a refusal the button that brings its list back. The list goes to the database, unless that
// fails or the request is being turned away to save work. It is then held in memory and, for after a restart, quoted.
func (f feature) keep(ctx context.Context, r *serve.Request, why error, refusal ui.Message) ui.Message {
	list, closes := typed(r)
	if list == "" {
		return refusal
	}
	key := fmt.Sprintf("%.16x", sha256.Sum256([]byte(list)))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), savingTime)
	defer cancel()
	if errors.Is(why, serve.ErrBusy) || errors.Is(why, serve.ErrSlowDown) || f.classes.KeepList(ctx, key, list) != nil {
		f.unsaved.Add(key, list)
		if quoted := refusal.Text + "\n" + ui.Code(strings.ReplaceAll(list, "\n", "|")); ui.Length(quoted) <= ui.MaxText {
			refusal.Text = quoted
		}
	}
	refusal.Rows = append(refusal.Rows, ui.Buttons(r.Voice.Button("correct_list", ui.Main, ui.Action{Verb: doCorrect, Match: key, Arg: closes})))
	return refusal
}

// correct opens the form with a kept list in it.
func (f feature) correct(ctx context.Context, r *serve.Request) (reply serve.Reply, err error) {
	list, held := f.unsaved.Get(r.Action.Match)
	if !held {
		list, err = f.classes.KeptList(ctx, r.Action.Match)
	}
	return serve.Form(listForm(r.Voice, list, r.Action.Arg)), err
}
