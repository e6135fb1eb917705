# Turns the text that from-help.sh collects into a man page: one section for each command.

function escaped(text) {
  gsub(/\\/, "\\e", text)
  gsub(/-/, "\\-", text)
  gsub(/'/, "\\(aq", text)
  return "\\&" text
}

BEGIN {
  print ".TH DNAPERIOD 1 \"\" \"" version "\" \"User Commands\""
  print ".SH NAME\ndnaperiod \\- find the periods of DNA"
  print ".SH SYNOPSIS\n.B dnaperiod\n[\\fICOMMAND\\fR] [\\fIOPTIONS\\fR] [\\fIFILE\\fR...]"
}

/^== / { print ".SH " toupper($2); next }
/^$/ { is_example = 0; paragraph = ".PP\n"; next }

# A heading.
/^[A-Z].*:$/ { print ".SS " escaped(substr($0, 1, length($0) - 1)); is_example = /^Example/; paragraph = ""; next }

is_example { print ".EX\n" escaped($0) "\n.EE"; next }

# An option or a command, and after two spaces what it does. That of a long one follows on the next line.
/^  [^ ]/ {
  split(substr($0, 3), halves, /  +/)
  rest = substr($0, 3 + length(halves[1]))
  sub(/^ +/, "", rest)
  if (sub(/^-.,/, "& ", halves[1]) == 0 && rest == "" && !/^  -/) {
    print ".br\n" escaped(halves[1])
    next
  }
  print ".TP\n\\fB" escaped(halves[1]) "\\fR"
  if (rest != "") print escaped(rest)
  next
}

{ sub(/^ +/, ""); print paragraph escaped($0); paragraph = "" }

END {
  print ".SH EXIT STATUS\n0 when done, 1 for bad input or a failure at run time, 2 for a wrong command line."
  print ".SH SEE ALSO\nThe manual is in \\fIshare/doc/dnaperiod\\fR under the same prefix as this page."
}
