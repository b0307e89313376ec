# shellcheck shell=bash
# Completion of grader for bash. Each row holds a place on the command line and its words, where /
# stands for any path.
_grader() {
    local table='@TABLE@'
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' place words
    if [[ $word == = ]]; then
        word=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    ((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}
    local wanted=$command:
    [[ $word != -* ]] || wanted=$command:-
    [[ $previous != -?* || $table != *"$command:$previous "* ]] || wanted=$command:$previous
    COMPREPLY=()
    while read -r place words; do
        [[ $place == "$wanted" ]] || continue
        mapfile -t COMPREPLY < <(
            compgen -W "${words//\//}" -- "$word"
            [[ $words != */* ]] || compgen -f -- "$word"
        )
    done <<<"$table"
}
complete -o filenames -F _grader grader
