# Completion of solve for fish. In ~/.config/fish/config.fish: solve completion fish | source
function __solve_complete
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l unfinished (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~/' "$HOME/" -- $words[1])
    set --erase words[1]
    set -l lines ($program completion --words -- $words "$unfinished" 2>/dev/null)
    string join \n -- $lines[2..]
    if test "$lines[1]" = files
        # A command with no completions of its own gets fish's file names.
        complete --do-complete "__solve_no_such_command $unfinished"
    end
end
complete --command solve --no-files --arguments '(__solve_complete)'
