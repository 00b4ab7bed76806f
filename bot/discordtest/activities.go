package discordtest

import (
	"errors"
	"net/http"
	"slices"
)

const entryPointCommand = 4

func isEntryPoint(c Command) bool { return c.Type == entryPointCommand }

// EnableActivities switches Activities on, as in the portal. That makes a global command of its own
// type, the entry point, which every later list of global commands must hold.
func (s *Server) EnableActivities() {
	const launchedByDiscord = 2
	s.mu.Lock()
	defer s.unlock()
	s.entryPoint = Command{
		ID: s.newID(), Type: entryPointCommand, Handler: launchedByDiscord, Contexts: []int{0, 1, 2}, IntegrationTypes: []int{0},
		Wording: Wording{Name: "launch", NameLocalizations: map[string]string{"pl": "uruchom"}, Description: "Launch an activity"},
	}
}

// EntryPoint returns the command that starts the app's Activity. It is zero until [Server.EnableActivities].
func (s *Server) EntryPoint() Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.entryPoint
}

func (s *Server) hasEntryPoint(guildID string) bool { return guildID == "" && s.entryPoint.ID != "" }

// allCommands returns a copy of a scope's commands of every type.
func (s *Server) allCommands(guildID string) []Command {
	all := append([]Command{}, s.commands[guildID]...)
	if s.hasEntryPoint(guildID) {
		all = append(all, s.entryPoint)
	}
	return all
}

// putEntryPoint takes the entry point from a scope's new list of commands.
func (s *Server) putEntryPoint(guildID string, commands []Command) *refusal {
	i := slices.IndexFunc(commands, isEntryPoint)
	switch {
	case i < 0 && s.hasEntryPoint(guildID):
		return refuse(http.StatusBadRequest, 50240, "You cannot remove this app's Entry Point command in a bulk update operation").
			because("the entry point is missing from the commands")
	case i < 0:
		return nil
	case !s.hasEntryPoint(guildID) || slices.ContainsFunc(commands[i+1:], isEntryPoint):
		return invalid(errors.New("an entry point needs Activities, and there is only one, which is global"))
	}
	id := s.entryPoint.ID
	s.entryPoint = commands[i]
	s.entryPoint.ID = id
	return nil
}
