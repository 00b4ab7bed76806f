package present

// Describe returns the description of a command or an option, or the name of a choice,
// by its path, such as "nim", "play", "play.level" or "play.level.easy".
func (v Voice) Describe(path string) string { return v.say("command."+path+".text", nil) }
