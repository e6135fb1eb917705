#include "trf/html.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "trf/text.hpp"

namespace dnaperiod::trf {
namespace {

constexpr std::size_t kLineLength = 65;
constexpr Position kFlank = 500;

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const std::size_t special = std::string_view("<>&\"").find(letter);
    if (special == std::string_view::npos) {
      safe += letter;
    } else {
      safe += std::array{"&lt;", "&gt;", "&amp;", "&quot;"}[special];
    }
  }
  return safe;
}

/// A file's name as a link, which must not read as a scheme or a fragment.
std::string link_to(std::string_view name) {
  std::string link;
  for (const char letter : name) {
    link += std::string_view("%#?:").find(letter) == std::string_view::npos
                ? std::string(1, letter)
                : fmt::format("%{:02X}", int{letter});
  }
  return escaped(link);
}

std::string opening(std::string_view title) {
  return fmt::format("<HTML><HEAD><META CHARSET=\"utf-8\"><TITLE>{}</TITLE></HEAD><BODY><PRE>\n{}\n",
                     escaped(title), credit());
}

std::string heading(const Record& record, const Parameters& parameters) {
  return fmt::format("Sequence: {}\n\nParameters: {}\n\nLength: {}\n\n", escaped(record.title),
                     parameters.joined(' '), record.letters.size());
}

std::string anchor(const Repeat& repeat) {
  return fmt::format("{}--{},{}", repeat.tract().start + 1, repeat.tract().end, repeat.period);
}

/// Pairs of lines. Each holds whole copies, or else a part of one.
std::string aligned_lines(std::string_view letters, const Alignment& alignment) {
  std::string text;
  std::string tract;
  std::string pattern;
  Position first = 0;
  Position first_phase = 0;
  const bool is_short = 2 * alignment.pattern.size() < kLineLength;
  const auto end_line = [&] {
    text += fmt::format("  {:>9} {}\n  {:>9} {}\n\n", first + 1, tract, first_phase + 1, pattern);
    tract.clear();
    pattern.clear();
  };
  alignment.walk([&](Move move, Position position, Position phase) {
    const bool opens_copy = phase == 0 && move != Move::kInsertion;
    const bool is_full = tract.size() + (is_short ? alignment.pattern.size() : 0) >= kLineLength;
    // A line that starts at the pattern's first base is read as a new copy.
    const bool breaks = is_short ? opens_copy && is_full && tract.find(' ') != std::string::npos
                                 : opens_copy || (is_full && phase != 0);
    if (breaks && !tract.empty()) end_line();
    if (tract.empty()) {
      first = position;
      first_phase = phase;
    } else if (opens_copy) {
      tract += ' ';
      pattern += ' ';
    }
    tract += move == Move::kDeletion ? '-' : letters[position];
    pattern += move == Move::kInsertion ? '-' : alignment.pattern[phase];
  });
  end_line();
  return text;
}

std::string wrapped(std::string_view letters) {
  std::string text;
  for (std::size_t at = 0; at < letters.size(); at += kLineLength)
    (text += letters.substr(at, kLineLength)) += '\n';
  return text;
}

std::string flank(const Record& record, std::string_view side, Range range) {
  range = range.within({0, std::ssize(record.letters)});
  if (range.length() == 0) return fmt::format("{} flanking sequence: None\n\n", side);
  return fmt::format("{} flanking sequence: Indices {} -- {}\n{}\n", side, range.start + 1, range.end,
                     wrapped(std::string_view(record.letters).substr(range.start, range.length())));
}

}  // namespace

std::string table_html(const Page& page, const Parameters& parameters) {
  std::string text = opening(page.table_name()) + heading(page.record, parameters) + "Tables:";
  for (std::size_t number = 1; number <= page.pages; ++number) {
    // A long record has thousands of pages.
    if (number != 1 && number != page.pages && (number + 5 < page.number || number > page.number + 5))
      continue;
    text += fmt::format(" <A HREF=\"{}.{}.html\">{}</A>", link_to(page.stem), number, number);
  }
  text += "\n</PRE><TABLE BORDER=1>\n<TR>";
  for (const char* title : {"Indices", "Period Size", "Copy Number", "Consensus Size", "Percent Matches",
                            "Percent Indels", "Score", "A", "C", "G", "T", "Entropy (0-2)"})
    text += fmt::format("<TH>{}</TH>", title);
  text += "</TR>\n";
  for (const Repeat& repeat : page.repeats) {
    text += fmt::format("<TR><TD><A HREF=\"{}#{}\">{}--{}</A></TD><TD>{}</TD></TR>\n",
                        link_to(page.alignments_name()), anchor(repeat), repeat.tract().start + 1,
                        repeat.tract().end, fmt::join(measures(page.record, repeat), "</TD><TD>"));
  }
  return text + "</TABLE>\n" + (page.repeats.empty() ? "<P>No Repeats Found!\n" : "") + "</BODY></HTML>\n";
}

std::string alignments_html(const Page& page, const Parameters& parameters) {
  std::string text = opening(page.alignments_name()) + heading(page.record, parameters);
  for (const Repeat& repeat : page.repeats) {
    const Alignment& alignment = repeat.alignment;
    const auto [start, end] = repeat.tract();
    text += fmt::format(
        "<A NAME=\"{}\"></A>\n    Indices: {}--{}  Score: {}\n    Period size: {}  Copynumber: {:.1f}  "
        "Consensus size: {}\n\n",
        anchor(repeat), start + 1, end, alignment.score, repeat.period, repeat.copies, alignment.size());
    text += aligned_lines(page.record.letters, alignment);
    text += fmt::format(
        "Statistics\nMatches: {},  Mismatches: {}, Indels: {}\n\nConsensus pattern ({} bp):\n{}\n",
        repeat.matches, repeat.mismatches, repeat.indels, alignment.size(), wrapped(alignment.pattern));
    if (parameters.writes_flanks)
      text += flank(page.record, "Left", {start - kFlank, start}) +
              flank(page.record, "Right", {end, end + kFlank});
    text += '\n';
  }
  return text + "Done.\n</PRE></BODY></HTML>\n";
}

std::string summary_line(const Page& first, std::size_t record_number, std::size_t repeats) {
  return fmt::format("<TR><TD>{}</TD><TD><A TARGET=\"{}\" HREF=\"{}\">{}</A></TD><TD>{}</TD></TR>\n",
                     record_number, escaped(first.table_name()), link_to(first.table_name()),
                     escaped(first.record.title), repeats);
}

std::string summary_html(std::string_view lines) {
  return fmt::format(
      "{}Only sequences with repeats are listed.\n</PRE><TABLE BORDER=1>\n"
      "<TR><TH>Sequence Index</TH><TH>Sequence Description</TH><TH>Number of "
      "Repeats</TH></TR>\n{}</TABLE>\n</BODY></HTML>\n",
      opening("Output Summary"), lines);
}

}  // namespace dnaperiod::trf
