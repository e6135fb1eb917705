// The forms and faults of FASTA and FASTQ text.
#include <hwy/targets.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "io/read/text/text_scan.hpp"
#include "tests/io/files.hpp"
#include "tests/support/shared_data.hpp"
#include "tests/support/unpacked.hpp"

namespace dnaperiod::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using namespace std::string_literals;

constexpr std::string_view kLetters = "ACGTUNRYKMSWBDHVXacgtunrykmswbdhvx-.*";

template <class Value>
Value pick(std::mt19937& random, std::initializer_list<Value> values) {
  return values.begin()[random() % values.size()];
}

void expect_scans_stop_rightly(char byte, std::size_t offset) {
  const std::string text = std::string(offset, 'C') + byte + "GG";
  const auto length_if = [&](bool goes_on) { return goes_on ? text.size() : offset; };
  const bool letter = kLetters.find(byte) != std::string_view::npos;
  const bool line_end = byte == '\n' || byte == '\r';
  std::vector<Word> words(3);
  const PackedRun run = pack_lines(text, words.data(), 0);
  EXPECT_EQ(run.bytes, length_if(letter || line_end)) << int{byte};
  EXPECT_EQ(run.lines, line_end ? 1 : 0);
  const PackedSequence expected(line_end ? std::string(offset, 'C') + "GG" : text.substr(0, run.bytes));
  words.resize(words_for(run.positions));
  EXPECT_TRUE(std::ranges::equal(words, expected.words())) << int{byte};
  EXPECT_EQ(line_length(text), length_if(!line_end && byte != 0));
  EXPECT_EQ(quality_length(text), length_if(byte >= 33 && byte <= 126));
}

TEST(TextScan, ClassesEveryByteOnEveryInstructionSet) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::DisableTargets(~target);
    for (int byte = 0; byte < 256; ++byte) {
      for (const std::size_t offset : {0, 17, 63, 64, 100})
        expect_scans_stop_rightly(static_cast<char>(byte), offset);
    }
  }
  hwy::DisableTargets(0);
}

struct Sample {
  std::string text;
  Records records;
};

Sample random_sample(std::mt19937& random) {
  const bool fastq = random() % 2 == 0;
  const auto end = pick<std::string>(random, {"\n", "\r\n", "\r"});
  const auto width = pick<std::size_t>(random, {1, 7, 60, 63, 64, 65, 100000, 100000});
  const auto longest = pick<std::size_t>(random, {4, 200, 3000});
  Sample sample;
  while (sample.text.size() < 6000) {
    const std::string letters = random_letters(
        random, random() % longest, pick<std::string_view>(random, {"ACGT", "ACGTacgtN", kLetters}));
    const std::string name = random_letters(random, random() % 20, "ACGT>@+1");
    const std::string title =
        name.empty() || random() % 2 == 0 ? name : name + " " + random_letters(random, 70) + " 1";
    sample.records.push_back(
        {name.empty() ? std::to_string(sample.records.size() + 1) : name, unpacked(PackedSequence(letters))});
    sample.text.append(fastq ? "@" : ">").append(title).append(end).append(wrapped(letters, width, end));
    if (fastq) {
      sample.text.append("+").append(random() % 2 == 0 ? title : "").append(end);
      sample.text += wrapped(random_letters(random, letters.size(), "@+ACI!~>#"), width, end);
    }
    if (random() % 8 == 0) sample.text.append(pick<std::string>(random, {"", "; ACGT", "#"})).append(end);
  }
  if (random() % 2 == 0) sample.text.resize(sample.text.size() - end.size());
  return sample;
}

std::string compress_somehow(std::mt19937& random, std::string_view text) {
  if (random() % 2 == 0) return std::string(text);
  std::string bytes;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, 1 + random() % 8000);
    bytes += random() % 2 == 0 ? gzip_member(part) : bgzf_members(part, 100 + random() % 900);
    text.remove_prefix(part.size());
  }
  return bytes;
}

ReaderOptions random_options(std::mt19937& random) {
  return options_of(pick(random, {1U, 2U, 5U}), pick<std::size_t>(random, {9, 64, 100, 333, 1000, 1 << 20}));
}

TEST(Reader, GivesTheSameRecordsForAnyLayoutCompressionBlockAndThreads) {
  const Folder folder;
  const auto targets = hwy::SupportedAndGeneratedTargets();
  for (unsigned seed = 0; seed < 150; ++seed) {
    hwy::DisableTargets(~targets[seed % targets.size()]);
    std::mt19937 random(seed);
    const Sample sample = random_sample(random);
    const std::string path = folder.write(compress_somehow(random, sample.text));
    ASSERT_EQ(read_records(path, random_options(random)), sample.records) << "seed " << seed;
  }
  hwy::DisableTargets(0);
}

TEST(Reader, GivesTheSameVerdictOnDamagedTextForAnyBlockAndThreads) {
  const Folder folder;
  int refused = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    std::string text = random_sample(random).text;
    text.replace(random() % text.size(), random() % 3, random_letters(random, 1, "\n\r >@+E\x7f"));
    const std::string path = folder.write(text);
    const std::string verdict = read_error(path);
    refused += verdict == "no error" ? 0 : 1;
    ASSERT_EQ(read_error(path, random_options(random)), verdict) << "seed " << seed;
  }
  EXPECT_GT(refused, 50);
}

TEST(Reader, ReadsFilesAsPeopleSaveThem) {
  const Folder folder;
  for (const char* text : {
           "\xef\xbb\xbf>a\nACGTAC\n\xef\xbb\xbf>b\nNT\n",
           "\n\n>a\n\nAC\n \t\nGTAC\n\n>b\nNT",
           "; made by hand\n# twice\n>a\nACG\n;GGG\nTAC\n#\n>b\nNT\n",
           "> a title\n  1 acg uac\t6\n >\tb\tx\n1 -t \n",
           ">a \xc3\xa9\xe2\x80\x94>@\rACGTAC\r>b\r\n*T\n",
           "@a \nACGTAC  \n+ \nIIIIII \t\n \n@b\nNT\t\r\n+\nII ",
           "\xef\xbb\xbf@a x\nACG\nTAC\n+a x \n@@@\n+++\n\n# note\n@b\r\n.T\r\n+\r\n>!",
       }) {
    EXPECT_EQ(read_records(folder.write(text)), (Records{{"a", "ACGTAC"}, {"b", "NT"}})) << text;
  }
}

TEST(Reader, KeepsEmptyRecordsAndRepeatedNamesAndNumbersEmptyTitles) {
  const Folder folder;
  const Records expected{{"a", ""}, {"2", "AC"}, {"a", "G"}, {"4", ""}};
  EXPECT_EQ(read_records(folder.write(">a\n> \nAC\n>a\nG\n>")), expected);
  EXPECT_EQ(read_records(folder.write("@a\n\n+\n\n@\nAC\n+\nII\n@a\nG\n+\nI\n@\n\n+\n")), expected);
}

TEST(Reader, WarnsOfACaptionAndOfAnInputWithNoRecords) {
  const Folder folder;
  std::vector<std::string> warnings;
  ReaderOptions options;
  options.warn = [&](const std::string& warning) { warnings.push_back(warning); };
  EXPECT_EQ(read_records(folder.write("DNA\n\n>a\nAC\n"), options), (Records{{"a", "AC"}}));
  for (const std::string& bytes : {""s, "\n# nothing\n"s, gzip_member(""), bgzf_members("")}) {
    EXPECT_EQ(read_records(folder.write(bytes), options), Records{});
  }
  const auto none = HasSubstr("input: the input has no records");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("above the first record: 'DNA'"), none, none, none, none));
}

TEST(Reader, NamesTheRecordLineAndCauseOfAFault) {
  const Folder folder;
  const std::string read = "@a\nAC\n+\nII\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {">a\nAC\n>b x\r\nAC\r\nMEL\n",
       "record 2 ('b'), line 5: 'E' is not a nucleotide code: this looks like protein"},
      {">a\rAC\rGT>b\rAC\r", "record 1 ('a'), line 3: a '>' inside a sequence line"},
      {">a\nAC\xc2\xa0T\n", "record 1 ('a'), line 2: byte 0xc2 in the sequence"},
      {">a\nAC\n>b\0\0\0"s, "record 2, line 3: a zero byte"},
      {">a\nAC\n" + read, "record 1 ('a'), line 3: a FASTQ title"},
      {read + ">b\nAC\n", "record 1 ('a'), line 5: a FASTA title"},
      {read + "II\n", "record 1 ('a'), line 5: the record is complete, but the next line is no '@' title"},
      {read + "@b", "record 2 ('b'), line 5: the record is truncated before its '+' line"},
      {read + "@b\nAC\n" + read, "record 2 ('b'), line 7: the record is truncated: it has no '+' line"},
      {read + "@b\nAC\n+\n", "record 2 ('b'), line 7: the record is truncated before its quality"},
      {"@a\nAC\n+\nI", "record 1 ('a'), line 4: the record is truncated: sequence and quality differ"},
      {"@a\nAC\n+\nIII\n", "record 1 ('a'), line 4: sequence and quality differ in length: 2 and 3"},
      {"@a\nACGTAC\n+\nI\n@b c\n", "record 1 ('a'), line 4: sequence and quality differ in length: 6 and 1"},
      {"@a\nAC\n+\nI\x7f\n", "record 1 ('a'), line 4: a quality of 127 is outside 33-126"},
      {"@a\nAC\n+\nI \n", "record 1 ('a'), line 4: a quality of 32 is outside 33-126"},
      {"@a\nAC\n+\nII I\n", "record 1 ('a'), line 4: a quality of 32 is outside 33-126"},
      {"@a\nAC\n+b\nII\n", "record 1 ('a'), line 3: the '+' title 'b' differs"},
      {"@a\nA C\n+\nIII\n", "record 1 ('a'), line 2: a space in the sequence"},
      {"ACGTTGCA\n>a\nAC\n", "line 1: this is bare sequence with no title"},
      {"\n  1 acgt acgt", "line 2: this is bare sequence with no title"},
      {"first\nACGTTGCA\n>a\nAC\n", "line 1: this is not FASTA, FASTQ or BAM"},
      {"one\ntwo\nthree\nfour\n>a\nAC\n", "line 1: this is not FASTA, FASTQ or BAM"},
      {"\x7f"
       "ELF\2\1\1\0"s,
       "line 1: this is binary data"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(read_error(folder.write(text)), ::testing::StartsWith(folder.path("input") + ": " + message));
  }
}

TEST(Reader, TakesATitleOfOneMebibyteAndNoMore) {
  const Folder folder;
  const std::string title(1 << 20, 'x');
  EXPECT_TRUE(read_records(folder.write(">" + title + "\nAC\n")) == (Records{{title, "AC"}}));
  EXPECT_THAT(read_error(folder.write(">x" + title + "\nAC\n")),
              HasSubstr("line 1: the title is longer than 1 MiB"));
}

TEST(Reader, BoundsABlockOfTinyRecords) {
  const Folder folder;
  constexpr std::size_t kRecords = 250'000;
  std::string text;
  for (std::size_t i = 0; i < kRecords; ++i) text += ">a\n";
  const auto source = open_sequences(folder.write(text), options_of(2, 150'000));
  std::size_t records = 0;
  while (const auto block = source->next()) {
    EXPECT_LT(block->fragments.size(), 33'000);
    records += std::ranges::count_if(block->fragments, &Fragment::closes);
  }
  EXPECT_EQ(records, kRecords);
}

TEST(Reader, SaysWhatAForeignFileIs) {
  const Folder folder;
  const std::string tar = "a.fa"s + std::string(253, '\0') + "ustar\0"s + std::string(300, '\0');
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"BZh91AY&SY", "bzip2 -dc"},
      {"\xfd\x37zXZ\0\0"s, "xz -dc"},
      {"\x28\xb5\x2f\xfd\4", "zstd -dc"},
      {"PK\3\4\x14", "unzip"},
      {tar, "tar -xf"},
      {gzip_member(tar), "tar -xf"},
      {gzip_member(gzip_member(">a\nAC\n")), "compressed again"},
      {"\xff\xfe>\0a\0"s, "iconv -f UTF-16 "},
      {">\0a\0\n\0"s, "iconv -f UTF-16LE"},
      {"CRAM\3\0"s, "CRAM header is truncated"},
      {"\x43\x27\x41\x1a\0"s, "twoBitToFa"},
      {"@HD\tVN:1.6\n", "this is SAM"},
      {"LOCUS       X 4 bp\nORIGIN\n 1 acgt\n//\n", "GenBank"},
      {"\n<!DOCTYPE html>\n<html\n>404", "HTML"},
      {R"({"htsget":{"format":"BAM","urls":[]}})", "this is not FASTA"},
  };
  for (const auto& [bytes, advice] : cases) EXPECT_THAT(read_error(folder.write(bytes)), HasSubstr(advice));
}

std::string counts_of(const Records& records) {
  std::size_t length = 0;
  std::size_t non_bases = 0;
  for (const Record& record : records) {
    length += record.letters.size();
    non_bases += std::ranges::count(record.letters, 'N');
  }
  return std::to_string(records.size()) + " " + std::to_string(length) + " " +
         std::to_string(length - non_bases);
}

/// The part of our message that matches the note on a rejected file.
std::string cause_for(const std::string& note) {
  for (const char* cause : {"outside 33-126", "truncated before", "'+' title"}) {
    if (note.find(cause) != std::string::npos) return cause;
  }
  if (note.find("lengths differ") != std::string::npos) return "differ in length";
  return note.find("whitespace") != std::string::npos ? "a space" : "title";
}

void expect_verdict(const std::filesystem::path& folder, const std::string& row) {
  std::vector<std::string> cells;
  std::istringstream stream(row);
  for (std::string cell; std::getline(stream, cell, '\t');) cells.push_back(cell);
  const std::string path = folder / cells.at(0);
  for (const ReaderOptions& options : {options_of(1, 1 << 20), options_of(3, 100)}) {
    if (cells.at(1) == "ok") {
      EXPECT_EQ(counts_of(read_records(path, options)), cells.at(2) + " " + cells.at(3) + " " + cells.at(4))
          << path;
    } else {
      EXPECT_THAT(read_error(path, options),
                  HasSubstr(cells.at(1) == "protein" ? "looks like protein" : cause_for(cells.back())));
    }
  }
}

TEST(Reader, GivesPublicTestFilesTheirVerdicts) {
  const std::filesystem::path folder = shared_folder() / "formats";
  std::ifstream table(folder / "EXPECTED.tsv");
  std::string row;
  if (!std::getline(table, row)) GTEST_SKIP() << folder << " is absent";
  int files = 0;
  for (; std::getline(table, row); ++files) expect_verdict(folder, row);
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace dnaperiod::testing
