package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"github.com/nimbot/nimbot/bot/internal/discord/rest"
)

func TestListenIdentifiesOnceAndSaysFarewell(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := listen(t, time.Hour, (*peer).admit)
		g.wantLogins(t, opIdentify)
		if d := g.logins[0].D; d.Intents == nil || *d.Intents != 1 || !slices.Equal(d.Shard, []int{1, 2}) {
			t.Errorf("identified with %+v, want only the intent GUILDS and shard 1 of 2", d)
		}
		if g.err != nil || g.ran != time.Hour || !slices.Equal(g.closeCodes, []int{websocket.CloseNormalClosure}) {
			t.Errorf("ended with %v after %v, close codes %v", g.err, g.ran, g.closeCodes)
		}
	})
}

func TestListenSurvivesOddEventsAndDropsRepeats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := listen(t, time.Minute, func(p *peer) {
			p.admit()
			p.send(press(2, "10"), press(3, "10"), `null`, `{`, `[]`, `{"op":99}`, `{"op":1}`,
				`{"op":0,"s":4,"t":"GUILD_CREATE","d":null}`, `{"op":0,"s":5,"t":"INTERACTION_CREATE","d":null}`, press(6, "11"))
		})
		g.wantLogins(t, opIdentify)
		if !slices.Equal(g.interactions, []string{"10", "11"}) {
			t.Errorf("delivered %v", g.interactions)
		}
	})
}

func TestListenResumesWhereItCan(t *testing.T) {
	for name, tt := range map[string]struct {
		end  func(*peer)
		next int
	}{
		"cut":               {func(p *peer) { p.conn.Close() }, opResume},
		"unknown error":     {func(p *peer) { p.close(4000) }, opResume},
		"reconnect":         {func(p *peer) { p.send(`{"op":7}`) }, opResume},
		"silence":           {(*peer).fallSilent, opResume},
		"resumable invalid": {func(p *peer) { p.send(`{"op":9,"d":true}`) }, opResume},
		"invalid":           {func(p *peer) { p.send(`{"op":9,"d":false}`) }, opIdentify},
		"bad sequence":      {func(p *peer) { p.close(4007) }, opIdentify},
		"timed out":         {func(p *peer) { p.close(4009) }, opIdentify},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				g := listen(t, time.Hour, func(p *peer) {
					p.admit()
					p.send(press(7, "10"))
					if p.n == 0 {
						tt.end(p)
					}
				})
				g.wantLogins(t, opIdentify, tt.next)
				if l := g.logins[1]; l.Op == opResume && (l.Host != "resume.invalid" || l.D.SessionID != "s1" || l.D.Seq != 7) {
					t.Errorf("resumed with %+v", l)
				}
				if len(g.interactions) != 1 || slices.Index(g.closeCodes, websocket.CloseNormalClosure) != len(g.closeCodes)-1 {
					t.Errorf("delivered %v and closed with %v, want one press and no normal closure but the last", g.interactions, g.closeCodes)
				}
			})
		})
	}
}

func TestFailedResumeStartsANewSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := listen(t, time.Hour, func(p *peer) {
			switch p.n {
			case 0:
				p.admit()
				p.close(4000)
			case 1:
				p.hello()
				p.close(4000)
			default:
				p.admit()
			}
		})
		g.wantLogins(t, opIdentify, opResume, opIdentify)
	})
}

func TestListenRecoversFromABrokenHandshake(t *testing.T) {
	for name, broken := range map[string]func(*peer){
		"no hello":               func(*peer) {},
		"reconnect before hello": func(p *peer) { p.send(`{"op":7}`) },
		"reconnect after login":  func(p *peer) { p.hello(); p.send(`{"op":7}`) },
		"early ack":              func(p *peer) { p.hello(); p.send(`{"op":11}`, `{"op":7}`) },
		"no interval":            func(p *peer) { p.send(`{"op":10,"d":{}}`) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				g := listen(t, handshakeTimeout+2*identifyGap, func(p *peer) {
					if p.n == 0 {
						broken(p)
					} else {
						p.admit()
					}
				})
				if g.err != nil || len(g.statuses) != 2 || !g.statuses[0].Connected {
					t.Errorf("ended with %v and statuses %v, want one good connection", g.err, g.statuses)
				}
			})
		})
	}
}

func TestListenStopsAtOnceWhileItWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if g := listen(t, 5*time.Second, func(p *peer) { p.hello() }); g.err != nil || g.ran != 5*time.Second {
			t.Errorf("awaiting READY: ended with %v after %v", g.err, g.ran)
		}

		c := inMemory(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		start := time.Now()
		if _, err := c.dial(ctx, "ws://first.invalid"); err == nil || time.Since(start) != time.Second {
			t.Errorf("awaiting the upgrade: ended with %v after %v", err, time.Since(start))
		}
	})
}

func TestFatalCloseCodesEndListen(t *testing.T) {
	for _, code := range []int{4004, 4010, 4011, 4012, 4013, 4014} {
		for _, ready := range []bool{false, true} {
			synctest.Test(t, func(t *testing.T) {
				g := listen(t, time.Hour, func(p *peer) {
					if ready {
						p.admit()
					} else {
						p.hello()
					}
					p.close(code)
				})
				g.wantLogins(t, opIdentify)
				if !strings.Contains(fmt.Sprint(g.err), fmt.Sprintf("closed with code %d:", code)) || errors.Is(g.err, rest.ErrBadToken) != (code == 4004) {
					t.Errorf("close code %d gave %v", code, g.err)
				}
			})
		}
	}
}

func TestBackoffDoublesUntilAConnectionLasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := listen(t, time.Hour, func(p *peer) {
			p.admit()
			if p.n == 4 {
				time.Sleep(100 * time.Second)
			}
			if p.n < 6 {
				p.close(4000)
			}
		})
		var got []int
		for _, l := range g.logins {
			got = append(got, int(l.At.Seconds()))
		}
		if want := []int{0, 1, 3, 7, 15, 116, 118}; !slices.Equal(got, want) {
			t.Errorf("logins at seconds %v, want %v", got, want)
		}
	})
}

func TestADayOfFlappingStaysWithinTheIdentifyBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := listen(t, 24*time.Hour, func(p *peer) { p.admit(); p.close(4009) })
		if n := len(g.logins); n < 140 || n > 160 {
			t.Errorf("identified %d times, want about half of 300 for one shard of two", n)
		}
	})
}

func TestListenSparesTheLastLoginsOfTheDay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &scripted{remaining: 3}
		g.run(t, 2*time.Hour, (*peer).admit)
		g.wantLogins(t, opIdentify)
		if at := g.logins[0].At; at != time.Hour {
			t.Errorf("identified after %v, want when the allowance is reset", at)
		}
	})
}

func TestDisconnectReportsTheLastSignOfLife(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := listen(t, 140*time.Second, func(p *peer) {
			p.admit()
			if p.n == 0 {
				time.Sleep(100 * time.Second)
				p.fallSilent()
			}
		})
		if len(g.statuses) != 4 {
			t.Fatalf("statuses = %v, want two connections", g.statuses)
		}
		if lost := g.statuses[1]; lost.Connected || lost.LastGood.Sub(g.start) != 2*heartbeatInterval {
			t.Errorf("lost = %+v, want the time of the last heartbeat's answer", lost)
		}
	})
}

func TestProbesArePacedAndFindADeadConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &scripted{remaining: 1000, probe: make(chan struct{})}
		close(g.probe) // asks without pause
		g.run(t, 30*time.Second, func(p *peer) {
			p.admit()
			if p.n == 0 {
				time.Sleep(5 * time.Second)
				p.fallSilent()
			}
		})
		g.wantLogins(t, opIdentify, opResume)
		resumed := 3*probePause + ackGrace + firstBackoff
		want := []time.Duration{0, probePause, 2 * probePause, resumed}
		if got := slices.Compact(g.heard)[:4]; !slices.Equal(got, want) {
			t.Errorf("heard at %v, want %v", got, want)
		}
	})
}

func TestIdentifiesKeepTheirDistance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := listen(t, 7*time.Second, func(p *peer) { p.admit(); p.close(4009) })
		g.wantLogins(t, opIdentify, opIdentify)
		if at := g.logins[1].At; at != identifyGap {
			t.Errorf("identified again after %v", at)
		}
	})
}

func TestASlowReadyIsWaitedFor(t *testing.T) {
	for _, delay := range []time.Duration{16 * time.Second, 150 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			g := listen(t, time.Hour, func(p *peer) {
				if p.n > 0 {
					p.admit()
					return
				}
				p.hello()
				time.Sleep(delay)
				if p.heartbeats.Load() <= int32(delay/heartbeatInterval) {
					p.close(4009) // as Discord does to a client that sends too few
					return
				}
				p.send(`{"op":0,"s":1,"t":"READY","d":{"session_id":"s1"}}`, press(2, "10"))
				time.Sleep(time.Minute)
				p.close(4000)
			})
			if len(g.logins) < 2 || g.logins[1].D.SessionID != "s1" || g.statuses[0].LastGood.Sub(g.start) != delay || len(g.interactions) != 1 {
				t.Errorf("READY after %v: logins %+v, statuses %v", delay, g.logins, g.statuses)
			}
		})
	}
}

func TestAReadyThatNeverComesIsGivenUp(t *testing.T) {
	for silent, want := range map[bool]time.Duration{true: readySilence, false: readyTimeout} {
		synctest.Test(t, func(t *testing.T) {
			g := listen(t, time.Hour, func(p *peer) {
				if p.n > 0 {
					p.admit()
				} else if p.hello(); silent {
					p.fallSilent()
				}
			})
			g.wantLogins(t, opIdentify, opIdentify)
			if at := g.logins[1].At; at != want+identifyGap {
				t.Errorf("silent %v: tried again after %v", silent, at)
			}
		})
	}
}
