// Regions that are sought by a .fai index.
#include <fmt/format.h>
#include <htslib/faidx.h>

#include <fstream>

#include "tests/io/files.hpp"
#include "tests/support/unpacked.hpp"

namespace dnaperiod::testing {
namespace {

using ::testing::HasSubstr;

/// Writes a file, and has htslib index it.
std::string write_indexed(const Folder& folder, const std::string& bytes) {
  std::string path = folder.write(bytes);
  hts_set_log_level(HTS_LOG_OFF);
  EXPECT_EQ(fai_build(path.c_str()), 0);
  return path;
}

Records only_wanted(const Records& records, const IntervalsByName& wanted) {
  Records kept;
  for (const auto& [name, letters] : records) {
    if (!wanted.contains(name)) continue;
    kept.push_back({name, std::string(letters.size(), '?')});
    for (const Interval& interval : wanted.at(name)) {
      for (auto i = interval.start; i < std::min(interval.end, letters.size()); ++i)
        kept.back().letters[i] = letters[i];
    }
  }
  return kept;
}

TEST(Index, DeliversJustTheWantedIntervals) {
  const Folder folder;
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const Genome genome({3000, 1, 70, 600, 2999}, seed % 5 == 0 ? 5000 : 1 + random() % 70,
                        seed % 3 == 0 ? "\r\n" : "\n");
    IntervalsByName wanted{{"absent", {{}}}};
    for (int i = 0; i < 6; ++i) {
      const std::uint64_t start = random() % 3 == 0 ? 0 : random() % 3100;
      wanted["chr" + std::to_string(1 + random() % 5)].push_back(
          {start, i == 0 ? kOpenEnd : start + random() % 900});
    }
    ReaderOptions options = options_of(1 + seed % 3, 1 + random() % 1000);
    options.wanted = &wanted;
    const std::string path =
        write_indexed(folder, seed % 2 == 0 ? genome.text : bgzf_members(genome.text, 500));
    ASSERT_EQ(read_records(path, options), only_wanted(genome.records, wanted)) << "seed " << seed;
  }
}

class IndexedFile : public ::testing::Test {
 protected:
  IndexedFile() { options_.wanted = &wanted_; }

  Folder folder_;
  IntervalsByName wanted_{{"a", {{1, 2}}}};
  ReaderOptions options_;
};

TEST_F(IndexedFile, IsReadWholeWhereSeekingWouldDiffer) {
  const auto read = [&](const std::string& text) {
    return read_records(write_indexed(folder_, text), options_);
  };
  EXPECT_EQ(read(">a\nACG\n>b\nT\n\n"), (Records{{"a", "?C?"}}));
  EXPECT_EQ(read(">a\nACG\n>a\nTT\n>b\nT\n"), (Records{{"a", "ACG"}, {"a", "TT"}, {"b", "T"}}));
  EXPECT_EQ(read(">a\nACG\n>b\nT\n>a\nTT\n"), (Records{{"a", "ACG"}, {"b", "T"}, {"a", "TT"}}));
  EXPECT_EQ(read(">a\n1 ACG\n4 TTT\n"), (Records{{"a", "ACGTTT"}}));
  EXPECT_EQ(read(">a\nACGTAC\n; end\n>b\nT\n"), (Records{{"a", "ACGTAC"}, {"b", "T"}}));
  EXPECT_EQ(read(">a\nACGTAC\n#data\n>b\nT\n"), (Records{{"a", "ACGTAC"}, {"b", "T"}}));
  EXPECT_THAT(read(">b\n>a\nACG\n"),
              ::testing::Contains(::testing::AnyOf(Record{"a", "ACG"}, Record{"a", "?C?"})));
  EXPECT_EQ(read("@a\nACG\n+\nIII\n"), (Records{{"a", "ACG"}}));
  EXPECT_EQ(read_records(folder_.write(gzip_member(">a\nACG\n")), options_), (Records{{"a", "ACG"}}));
}

TEST_F(IndexedFile, ALineMayHaveMoreThanTwoToThe32Bases) {
  // The file is sparse: only the two ends of the line are written.
  constexpr std::uint64_t kFar = std::uint64_t{1} << 32;
  std::mt19937 random(1);
  const std::string tail = random_letters(random, 1000);
  const std::string path = folder_.write(">a\n" + random_letters(random, 1000));
  std::fstream(path).seekp(3 + kFar) << tail << "\n>b\n" << std::string(1000, 'T') << '\n';
  const std::uint64_t length = kFar + tail.size();
  folder_.write(
      fmt::format("a\t{0}\t3\t{0}\t{1}\nb\t1000\t{2}\t1000\t1001\n", length, length + 1, length + 7),
      "input.fai");
  wanted_["a"] = {{kFar + 500, kOpenEnd}};

  const auto source = open_sequences(path, options_);
  const auto block = source->next();
  ASSERT_NE(block, nullptr);
  EXPECT_EQ(unpacked(block->sequence), tail.substr(500));
  EXPECT_EQ(block->fragments.back().position, kFar + 500);
  EXPECT_EQ(source->next(), nullptr);
}

TEST_F(IndexedFile, AStaleIndexIsAnError) {
  write_indexed(folder_, ">a\nACGT\nACGT\nAC\n>b\nTTTT\n");
  for (const char* text : {
           ">a\nACGT\nACGT\nAC\n>b\nTTT",
           ">a\nACGT\nACGT\nAC\n>b\nTTTT\nTT\n",
           ">a\nACGT\nACGT\nAC\n>b\nTTTT\n>c\nA\n",
           ">a\nACGT\nACGT\nAC\n>c\nTTTT\n",
           ">a title\nACGT\nACGT\nAC\n>b\nTTTT\n",
           ">a\nACGTA\nCGTA\nC\n>b\nTTTT\n",
           ">a\r\nACGT\r\nACGT\r\nAC\r\n>b\r\nTTTT\r\n",
           "",
       }) {
    EXPECT_THAT(read_error(folder_.write(text), options_), HasSubstr(".fai index does not fit")) << text;
  }
  folder_.write("a\t10\tthree\n", "input.fai");
  EXPECT_THAT(read_error(folder_.write(">a\nAC\n"), options_),
              HasSubstr("input.fai: line 1: this is not a line"));
}

TEST_F(IndexedFile, FaultsOfBgzfAreStillFound) {
  const std::string text = ">a\n" + wrapped(std::string(2000, 'A'), 50);
  const std::string bytes = bgzf_members(text, 300);
  write_indexed(folder_, bytes);
  EXPECT_THAT(read_error(folder_.write(bytes.substr(0, bytes.size() - kEndBlockBytes)), options_),
              HasSubstr("end block is missing"));
  EXPECT_THAT(read_error(folder_.write(bgzf_members(text, 301)), options_),
              HasSubstr(".gzi index does not fit"));
}

TEST_F(IndexedFile, ProteinIsStillRefused) {
  wanted_["a"] = {{}};
  EXPECT_THAT(read_error(write_indexed(folder_, ">a\nACGT\nACEL\nAC\n"), options_),
              HasSubstr("looks like protein"));
}

}  // namespace
}  // namespace dnaperiod::testing
