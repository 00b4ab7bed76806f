package discordtest_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
)

func TestTheNonceOfADeletedMessageIsRefused(t *testing.T) {
	r := offline(t, discordtest.Options{})
	r.SetChannel(hall)
	post := func() error {
		return r.call("POST", "channels/"+hall.ID+"/messages", `{"content":"hi","nonce":"n","enforce_nonce":true,`+quiet+`}`)
	}
	r.ok(post())
	r.DeleteMessage(r.As(ada, hall).Messages()[0].ID)
	r.want(post(), 10008, "")
}

func TestAListOfCommandsMustKeepTheEntryPoint(t *testing.T) {
	const launch = `[{"type":4,"name":"launch","description":"Launch","handler":2}]`
	r := offline(t, discordtest.Options{})
	r.want(r.register(launch), 50035, "needs Activities")

	r = offline(t, discordtest.Options{})
	r.EnableActivities()
	r.want(r.register(launch), 0, "")
	r.want(r.register(shop), 50240, "entry point is missing")
}

func TestACallerMustSayThatItIsABot(t *testing.T) {
	r := offline(t, discordtest.Options{})
	r.bot.UserAgent = "curl"
	r.want(r.register(shop), 40333, "User-Agent")
}

func TestTheRefusalsOfAllProcessesCountTowardsOneBan(t *testing.T) {
	r := offline(t, discordtest.Options{InvalidLimit: 3})
	r.SetChannel(discordtest.Channel{ID: hall.ID, GuildID: hall.GuildID, Denied: discordtest.SendMessages})
	refused := func(violation string) {
		t.Helper()
		r.bot = r.session()
		r.want(r.call("POST", "channels/"+hall.ID+"/messages", hello), 50013, violation)
	}
	refused("")
	r.Advance(11 * time.Minute)
	refused("")
	refused("")
	refused("banned")
	answer, err := r.bot.Client.Do(must(http.NewRequestWithContext(r.ctx, http.MethodGet, r.URL()+"/api/v9/gateway", nil)))
	r.ok(err)
	defer answer.Body.Close()
	equal(t, "the status during a ban", answer.StatusCode, http.StatusTooManyRequests)
	r.Advance(time.Hour)
	r.ok(r.register(shop))
}
