# Turns the text that completion.sh collects into the table that completion.bash reads.

BEGIN { print "_dnaperiod_table='" }

/^== / { command = $2; print "dnaperiod " command; next }

/^  -/ {
  split(substr($0, 3), halves, /  +/)
  split(halves[1], words, " ")
  count = split(words[1], names, ",")
  for (i = 1; i <= count; ++i) print command, names[i], words[2]
}

END { print "'" }
