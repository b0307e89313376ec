# Finishes what node-classes.in became: the suite's Node[] is LeetCode's IList<Node>.
s/\(\w\+\)\[\]/IList<\1>/g
s/, )/)/
