#compdef solve
# Completion of solve for zsh. In ~/.zshrc, after compinit: eval "$(solve completion zsh)"
_solve() {
	local -a lines candidates
	local program=${(Q)words[1]} found=1
	lines=(${(f)"$(${program/#\~\//$HOME/} completion --words -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
	candidates=(${${${lines[2,-1]}%$'\t'}/$'\t'/:})
	_describe solve candidates && found=0
	if [[ $lines[1] == files ]]; then
		compset -P 1 '--*='
		_files && found=0
	fi
	return found
}

# Saved as _solve on $fpath, this file is itself the body of the function.
if [[ $funcstack[1] == _solve ]]; then
	_solve "$@"
else
	compdef _solve solve
fi
