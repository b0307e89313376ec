#compdef grader
# Completion of grader for zsh. Each row holds a place on the command line and its words, where /
# stands for any path.
local table='@TABLE@'
local command='' previous=$words[CURRENT-1] row
((CURRENT == 2)) || command=$words[2]
compset -P '--*=' && previous=${IPREFIX%=}
local wanted=$command:
[[ $PREFIX != -* ]] || wanted=$command:-
[[ $previous != -?* || $table != *"$command:$previous "* ]] || wanted=$command:$previous
for row in ${(f)table}; do
    local -a parts=(${=row})
    [[ $parts[1] == "$wanted" ]] || continue
    compadd -- ${${parts[2,-1]}:#/}
    [[ $row != */* ]] || _files
done
