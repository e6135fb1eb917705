#include "spectrum/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <string_view>
#include <utility>

#include "io/messages.hpp"
#include "io/numbers.hpp"
#include "io/words.hpp"
#include "sequence/error.hpp"

namespace dnaperiod::spectrum {
namespace {

/// The work for a region grows with the square of the lags, and longer periods are a job for `periods`.
constexpr std::uint32_t kMaxLag = 10'000;

/// Overlapping dinucleotides share a base, so lag 1 always stands out.
constexpr std::uint32_t kLeastLag = 2;

/// Whole-number lags cannot tell a shorter period from a longer one.
constexpr double kLeastPeriod = 2;

/// The bases that an IUPAC letter in upper case stands for, with A in the lowest bit; 0 for any other byte.
unsigned bases_of(char letter) {
  constexpr std::string_view kByMask = "ACMGRSVTWYHKDBN";
  return static_cast<unsigned>(kByMask.find(letter == 'U' ? 'T' : letter) + 1);
}

/// The two sides of FROM-TO. One number alone is both.
std::pair<std::string_view, std::string_view> split_range(std::string_view typed) {
  for (const std::string_view separator : {"-", ":", "..", "\u2013"}) {
    const std::size_t at = typed.find(separator, 1);
    if (at != std::string_view::npos) return {typed.substr(0, at), typed.substr(at + separator.size())};
  }
  return {typed, typed};
}

Hundredths parse_period(std::string_view typed) {
  const std::string_view text = trim(typed);
  double period = 0;
  const auto [stop, fault] = std::from_chars(text.data(), text.data() + text.size(), period);
  if (fault != std::errc{} || stop != text.data() + text.size()) {
    throw Error(excerpt(typed) + " is not a period; write a range as 8-14 or 9.5-11.5");
  }
  if (!(period >= kLeastPeriod && period <= kMaxLag)) {
    throw Error(fmt::format("{} is not a period from {} to {}", excerpt(typed), kLeastPeriod, kMaxLag));
  }
  return static_cast<Hundredths>(std::round(period * 100));
}

}  // namespace

Signal parse_signal(std::string_view typed) {
  constexpr std::string_view kSeparators = "/,+| ";
  std::string upper(typed);
  for (char& letter : upper) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  if (upper == "CODON") throw Error("the codon signal always has its row; name dinucleotides, such as AA/TT");

  Signal signal;
  for (std::size_t start = upper.find_first_not_of(kSeparators); start != std::string::npos;
       start = upper.find_first_not_of(kSeparators, start + 2)) {
    const std::string word = upper.substr(start, upper.find_first_of(kSeparators, start) - start);
    if (word.size() != 2 || bases_of(word[0]) == 0 || bases_of(word[1]) == 0) {
      throw Error(excerpt(word) + " is not two IUPAC letters, as in AA/TT or WW");
    }
    for (unsigned first = 0; first < 4; ++first) {
      const unsigned seconds = (bases_of(word[0]) >> first & 1) * bases_of(word[1]);
      signal.dinucleotides |= static_cast<std::uint16_t>(seconds << (4 * first));
    }
    signal.name += (signal.name.empty() ? "" : "/") + word;
  }
  if (signal.name.empty()) throw Error("name dinucleotides, such as AA/TT or WW");
  if (signal.dinucleotides == 0xffff)
    throw Error(excerpt(typed) + " is every dinucleotide, so it cannot vary");
  return signal;
}

PeriodBand parse_band(std::string_view typed) {
  const auto [from, to] = split_range(typed);
  const PeriodBand band{parse_period(from), parse_period(to)};
  if (band.shortest > band.longest) throw Error(excerpt(typed) + " ends before it starts");
  return band;
}

LagRange parse_lags(std::string_view typed) {
  const auto [from, to] = split_range(typed);
  const std::uint64_t first = std::max<std::uint64_t>(kLeastLag, parse_length(from));
  const std::uint64_t last = parse_length(to);
  if (last > kMaxLag) throw Error(fmt::format("{} is too large: the limit is {}", excerpt(to), kMaxLag));
  if (last + 1 < first + kMinLags) {
    throw Error(
        fmt::format("{} is not a range of {} lags or more, such as 30-100", excerpt(typed), kMinLags));
  }
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last)};
}

void complete(Settings& settings, bool do_windows_overlap) {
  if (settings.signals.empty()) settings.signals.push_back(helical_signal());
  const double longest = in_bases(settings.band.longest);
  if (longest > settings.lags.last) {
    throw Error(fmt::format("lags up to {} cannot show a period of {}: raise --lags or lower --range",
                            settings.lags.last, longest));
  }
  if (settings.pool && do_windows_overlap)
    throw Error("--pool would count a base in several windows; --step must not be less than --window");
}

}  // namespace dnaperiod::spectrum
