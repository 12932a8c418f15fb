package project

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sapper/sapper/results"
)

// careless opens the cells of a 4x4 board in reading order, but plays off the board when it sees a 3.
const careless = `cat > careless.sh <<'END'
while read word rest; do
  case $word in
    sapper) echo ready 1;;
    over) echo ok;;
    position)
      read a; read b; read c; read d; cells=$a$b$c$d; open=${cells%%H*}
      case $cells in *3*) echo 9,9;; *) echo $((${#open} % 4)),$((${#open} / 4));; esac;;
  esac
done
END
`

func TestForfeitsAndBlundersAreCountedAndKept(t *testing.T) {
	s := newSandbox(t)
	const flags = " --solver 'exec:sh careless.sh' --board 4x4x4 --games 100"
	refusal, err := s.run(t.Context(), careless+"solve"+flags)
	if err == nil || !strings.Contains(string(refusal), "off the board") || !strings.Contains(string(refusal), "--forfeit") {
		t.Fatalf("without --forfeit: %v, %s", err, refusal)
	}
	summary := func(script string) (run results.Summary) {
		check(t, json.Unmarshal(s.mustRun(t, script), &run))
		return run
	}
	want := summary("solve --forfeit --label v1 --json --out a.run" + flags)
	lost := want.Losses.Early + want.Losses.Middle + want.Losses.Forced + want.Losses.Endgame
	if want.Forfeits == 0 || want.Blunders.GamesLost == 0 || want.Wins+lost+want.Forfeits != 100 {
		t.Fatalf("got %+v with %+v", want, want.Blunders)
	}
	for _, script := range []string{
		"solve merge a.run --json",
		"command head -c 600 a.run > cut.run; solve --resume --out cut.run --solver 'exec:sh careless.sh' --json",
		"for i in 0 1; do solve --forfeit --label v1 --shard $i/2 --out $i.run" + flags + " >/dev/null; done\n" +
			"solve merge 0.run 1.run --out whole.run >/dev/null; solve merge whole.run --json",
	} {
		got := summary(script)
		if got.Label != "v1" || got.Forfeits != want.Forfeits || *got.Blunders != *want.Blunders || got.Signature != want.Signature {
			t.Errorf("%s gives %+v, want %+v", script, got, want)
		}
	}
	for script, phrases := range map[string][]string{
		"solve merge a.run":  {"v1 (exec:sh careless.sh)", "Forfeits", "while a safe cell existed"},
		"solve export a.run": {",forfeit,", ",v1,"},
		"solve compare greedy 'exec:sh careless.sh' --forfeit --board 4x4x4 --games 100 --show 50": {"Forfeits", "the other forfeited"},
		"solve sweep --by board --forfeit" + flags:                                                 {" forfeits"},
		"solve watch --find blunder --plain --solver 'exec:python3 docs/examples/bot.py'":          {"lunder"},
	} {
		skipUnlessInstalled(t, script)
		output := string(s.mustRun(t, script))
		for _, phrase := range phrases {
			if !strings.Contains(output, phrase) {
				t.Errorf("%s does not say %q:\n%s", script, phrase, output)
			}
		}
	}
}
