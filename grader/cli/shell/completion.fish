# Completion of grader for fish. Each row holds a place on the command line and its words, where /
# stands for any path.
function __grader_words
    set -l table (string split \n '@TABLE@')
    set -l typed (commandline -opc)
    set -l wanted "$typed[2]:"
    string match -q -- '-*' (commandline -ct); and set wanted "$typed[2]:-"
    string match -q -- "$typed[2]:$typed[-1] *" $table; and set wanted "$typed[2]:$typed[-1]"
    for word in (string match -- "$wanted *" $table | string split -n ' ')[2..-1]
        if test "$word" = /
            __fish_complete_path (commandline -ct)
        else
            printf '%s\n' $word
        end
    end
end
complete -c grader -f -a '(__grader_words)'
