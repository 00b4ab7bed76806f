// Command bot runs nimbot, a Discord bot that referees, plays and explains Nim.
// It also explains positions and looks after the database from the command line; see bot --help.
//
// This package reads the arguments, opens what a command needs and prints the result. The work itself is
// done by packages bot, referee, strategy and storage, and package settings reads the environment.
//
// To add a command, give the type cli a field whose type has a method Run. The parser, kong, makes flags
// of that type's fields, and passes Run whichever it asks for of a context, the settings and the streams.
// An error from Run is printed for the host to read, so it should name the cause and the remedy.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/nimbot/nimbot/bot/terminal"
	"github.com/nimbot/nimbot/cmd/bot/internal/settings"
	"github.com/nimbot/nimbot/storage/locate"
)

type cli struct {
	Run     runCmd     `cmd:"" default:"1" help:"Run the bot. This is the default."`
	Check   checkCmd   `cmd:"" help:"Test the token and the database, and print the invite link."`
	Demo    demoCmd    `cmd:"" help:"Play the bot in a local browser page. Needs no account."`
	Explain explainCmd `cmd:"" help:"Say who wins a position, and how."`
	Values  valuesCmd  `cmd:"" help:"List a rule's Grundy values and their period."`
	Export  exportCmd  `cmd:"" help:"Print every game as JSON Lines, oldest first."`
	Backup  backupCmd  `cmd:"" help:"Copy the database to a new file, even while the bot runs."`
	Restore restoreCmd `cmd:"" help:"Check a backup, and put it in place of the database."`
	Adopt   adoptCmd   `cmd:"" help:"Hand the database to the application of the present token."`
	Copy    copyCmd    `cmd:"" help:"Copy the SQLite database into an empty PostgreSQL one."`
	Verify  verifyCmd  `cmd:"" help:"Replay every game, and check the database against them."`
	Version versionCmd `cmd:"" help:"Print the version."`
}

const description = `nimbot referees, plays and explains Nim in Discord.

Settings come from the environment, else from a file .env in the current folder:

  DISCORD_TOKEN     The bot's token. Needed only by run, check and adopt.
  DISCORD_GUILD_ID  Register the commands in this one server only.
  DISCORD_API_URL   The scheme and host to call. Default: https://discord.com
  PRIVACY_URL       The privacy policy that /nim help links. Default: none
  DATABASE_URL      A SQLite file or a postgres:// URL. Default: nimbot.db
  SHARD_COUNT       The number of shards in all. Default: Discord's advice
  SHARD_IDS         Those that this process runs, as in 0,2,4-7. Default: all
  HTTP_ADDR         Where to serve /healthz and /metrics. Default: nowhere
  LOG_LEVEL         debug, info, warn or error. Default: info`

// streams are where a command writes: results to stdout, all else to stderr.
type streams struct{ stdout, stderr io.Writer }

// memoryLimit makes Go collect garbage sooner as the engine's tables fill. It would otherwise let the heap double first.
const memoryLimit = 320 << 20

func main() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimit)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal then ends the process at once
	if err := run(ctx, os.Args[1:], streams{os.Stdout, os.Stderr}); err != nil {
		fmt.Fprintln(os.Stderr, "bot:", errorText(err))
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out streams) error {
	parser, err := kong.New(new(cli),
		kong.Name("bot"), kong.Description(description), kong.Writers(out.stdout, out.stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.WithHyphenPrefixedParameters(true),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(out), kong.BindSingletonProvider(settings.Load))
	if err != nil {
		return err
	}
	command, err := parser.Parse(protectNegatives(expandAliases(args)))
	if err != nil {
		return withUsage(err, args)
	}
	return command.Run()
}

// errorText words a bad position or a limit as the bot does in Discord.
func errorText(err error) string {
	if errors.Is(err, context.Canceled) {
		return "interrupted"
	}
	text, ok := terminal.Problem(err)
	if !ok {
		return err.Error()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		text += "\nTo wait longer, raise --timeout."
	}
	return text
}

type versionCmd struct{}

func (versionCmd) Run(out streams) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this binary has no build information")
	}
	_, err := fmt.Fprintln(out.stdout, "nimbot", info.Main.Version, info.GoVersion)
	return err
}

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
