package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/nimbot/nimbot/storage/locate"
)

// expandAliases accepts the other customary ways to ask for help and for the version.
func expandAliases(args []string) []string {
	switch {
	case len(args) > 0 && args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	case slices.Equal(args, []string{"--version"}):
		return []string{"version"}
	}
	return args
}

// protectNegatives keeps a position such as "-3 4" from being read as a flag, so that its error is about the size.
func protectNegatives(args []string) []string {
	negative := regexp.MustCompile(`^-\d`)
	for i := 1; i < len(args); i++ {
		if negative.MatchString(args[i]) && args[i-1] != "--to" && args[i-1] != "--timeout" {
			args[i] = " " + args[i]
		}
	}
	return args
}

// withUsage adds the command's usage line to an error in the arguments.
func withUsage(err error, args []string) error {
	usage, help := "<command> [arguments] [flags]", "bot --help"
	if parseErr, ok := errors.AsType[*kong.ParseError](err); ok && parseErr.Context != nil {
		if command := parseErr.Context.Selected(); command != nil && command != command.Parent.DefaultCmd {
			usage, help = command.Summary(), command.FullPath()+" --help"
		}
	}
	if slices.ContainsFunc(args, locate.IsAddress) {
		err = errors.New("these arguments do not fit. They are not repeated here, as one may hold a password")
	}
	return fmt.Errorf("%w\nUsage: bot %s\nSee %s", err, usage, help)
}
