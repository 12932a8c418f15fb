# Completion of solve for bash. In ~/.bashrc: eval "$(solve completion bash)"
_solve() {
	local word kind words=()
	# bash cuts --flag=value in three.
	for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
		[[ $word == = ]] || words+=("$word")
	done
	[[ ${COMP_WORDS[COMP_CWORD]} != = ]] || words+=("")

	COMPREPLY=()
	{
		read -r kind
		while read -r word _; do
			COMPREPLY+=("${word#--*=}")
		done
	} < <("${1/#\~\//$HOME/}" completion --words -- "${words[@]}" 2>/dev/null)

	[[ $kind == files ]] || return 0
	if ((${#COMPREPLY[@]})); then
		compopt -o filenames 2>/dev/null
		while IFS= read -r word; do
			COMPREPLY+=("$word")
		done < <(compgen -f -- "$2")
	else
		compopt -o default 2>/dev/null
	fi
}
# bash 3, which macOS ships, has no compopt: there, files are the fallback everywhere.
if type compopt &>/dev/null; then
	complete -F _solve solve
else
	complete -o default -F _solve solve
fi
