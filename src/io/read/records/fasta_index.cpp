#include "io/read/records/fasta_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "io/messages.hpp"
#include "io/read/text/line_reader.hpp"
#include "io/read/text/text_scan.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

constexpr std::string_view kRemedy = "remake the index with 'samtools faidx', or remove it";

/// A line of the index. There is no result for one of FASTQ, or where lines hold more than letters.
std::optional<FaiEntry> parse_entry(std::string_view line, const LineReader& lines) {
  // No file is this large, and offsets made of such numbers cannot overflow.
  constexpr std::uint64_t kLargest = std::uint64_t{1} << 56;
  FaiEntry record;
  record.name = line.substr(0, line.find('\t'));
  line.remove_prefix(record.name.size());
  for (std::uint64_t* number : {&record.length, &record.offset, &record.line_bases, &record.line_width}) {
    const std::string_view word = take_word(line);
    const auto [stop, fault] = std::from_chars(word.begin(), word.end(), *number);
    if (fault != std::errc{} || stop != word.end() || *number > kLargest) {
      lines.fail(fmt::format("this is not a line of a FASTA index; {}", kRemedy));
    }
  }
  if (record.name.empty() || !trim(line).empty()) return std::nullopt;
  if (record.length == 0) return record;
  if (record.line_bases == 0 || record.line_width < record.line_bases) fail_as_stale_fai(record);
  if (record.line_width > record.line_bases + 2) return std::nullopt;
  return record;
}

/// Checks that the text is laid out as an index says, record by record.
class LayoutCheck {
 public:
  explicit LayoutCheck(SeekableText& text) : text_(text) {}

  /// False if the text must be read from start to end.
  bool add(const FaiEntry& record) {
    if (record.offset <= end_) fail_as_stale_fai(record);
    const std::string_view gap =
        text_.read(end_, std::min<std::uint64_t>(record.offset - end_, kLongestLine));
    const bool whole = gap.size() == record.offset - end_;
    const Gap kind = classify(gap, record.name);
    if (kind == Gap::kUnusual || (!whole && gap.size() == kLongestLine && kind != Gap::kWrong)) return false;
    if (kind != Gap::kTitle || !whole) fail_as_stale_fai(record);
    if (!names_.insert(record.name).second) return false;

    last_ = record;
    end_ = record.offset;
    if (record.length == 0) return true;
    end_ = record.offset_of(record.length - 1) + 1;
    if (record.length > record.line_bases) {
      const std::string_view line_end = text_.read(record.offset + record.line_width - 1, 1);
      if (line_end != "\n") fail_as_stale_fai(record);
    }
    // samtools counts position numbers and comments as letters, and this reader does not.
    const std::uint64_t first_line = std::min({record.length, record.line_bases, std::uint64_t{256}});
    const std::uint64_t last_line =
        record.offset_of((record.length - 1) / record.line_bases * record.line_bases);
    return holds_letters(record.offset, first_line) && holds_letters(last_line, 1) &&
           holds_letters(end_ - 1, 1);
  }

  bool finish() {
    const std::string_view rest = text_.read(end_, kLongestLine);
    const Gap kind = classify(rest, "");
    if (kind == Gap::kWrong) fail_as_stale_fai(last_);
    return kind == Gap::kBlank && rest.size() < kLongestLine;
  }

 private:
  enum class Gap { kBlank, kTitle, kUnusual, kWrong };

  /// What lies between the letters of two records, the second of which should be called `name`.
  Gap classify(std::string_view gap, std::string_view name) const {
    const std::size_t first = gap.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) return Gap::kBlank;
    const bool starts_line = first == 0 ? end_ == 0 || last_.length == 0 : is_line_end(gap[first - 1]);
    gap.remove_prefix(first);
    if (!starts_line || !take_prefix(gap, ">")) return end_ == 0 ? Gap::kUnusual : Gap::kWrong;

    const std::string_view title = gap.substr(0, line_length(gap));
    const std::string_view rest = gap.substr(title.size());
    const std::string found(first_word(title));
    // samtools leaves a record out of the index if its name has come before.
    if (found.empty() || names_.contains(found)) return Gap::kUnusual;
    // It also leaves out a record with no letters.
    const std::size_t after = rest.find_first_not_of(" \t\r\n");
    if (after == std::string_view::npos ? name.empty() : rest[after] == '>') return Gap::kUnusual;
    if (found != name) return Gap::kWrong;
    if (rest.empty() && title.size() + first + 1 >= kLongestLine) return Gap::kUnusual;
    return rest.find_first_not_of("\r\n") == std::string_view::npos && !rest.empty() ? Gap::kTitle
                                                                                     : Gap::kWrong;
  }

  bool holds_letters(std::uint64_t offset, std::size_t count) {
    const std::string_view bytes = text_.read(offset, count);
    if (bytes.size() != count || line_length(bytes) != count) fail_as_stale_fai(last_);
    return std::all_of(bytes.begin(), bytes.end(), is_sequence_letter);
  }

  SeekableText& text_;
  std::unordered_set<std::string> names_;
  FaiEntry last_;
  std::uint64_t end_ = 0;  ///< of the last record's letters
};

}  // namespace

void fail_as_stale_fai(const FaiEntry& record) {
  throw ReadFault(
      fmt::format("record {}: the .fai index does not fit the file; {}", excerpt(record.name), kRemedy));
}

std::optional<std::vector<FaiEntry>> read_fai(const std::string& path, SeekableText& text,
                                              const IntervalsByName& wanted) {
  // Checking more records than this costs more memory, and about as much time, as reading the file.
  constexpr std::size_t kMostRecords = 500'000;
  LineReader lines(path);
  LayoutCheck check(text);
  std::vector<FaiEntry> records;
  std::size_t count = 0;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (line->empty()) continue;
    std::optional<FaiEntry> record = parse_entry(*line, lines);
    if (!record || ++count > kMostRecords || !check.add(*record)) return std::nullopt;
    if (wanted.contains(record->name)) records.push_back(std::move(*record));
  }
  if (count == 0) throw ReadFault(fmt::format("its .fai index is empty; {}", kRemedy));
  if (!check.finish()) return std::nullopt;
  return records;
}

}  // namespace dnaperiod
