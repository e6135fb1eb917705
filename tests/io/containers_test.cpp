// What surrounds the text: compression, streams, threads, BAM and indexes.
#include <fcntl.h>
#include <fmt/format.h>
#include <htslib/faidx.h>
#include <htslib/sam.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <thread>

#include "io/descriptor.hpp"
#include "io/read/read_ahead.hpp"
#include "tests/io/files.hpp"

namespace dnaperiod::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using namespace std::string_literals;

struct Genome {
  Records records;
  std::string text;

  explicit Genome(std::initializer_list<std::size_t> lengths, std::size_t width = 60,
                  const char* end = "\n") {
    std::mt19937 random(1);
    for (const std::size_t length : lengths) {
      records.push_back(
          {"chr" + std::to_string(records.size() + 1), random_letters(random, length, "ACGTN")});
      text += ">" + records.back().name + " title" + end + wrapped(records.back().letters, width, end);
    }
  }
};

/// A pipe that holds `bytes`, which must fit in its buffer.
struct Pipe {
  Descriptor reading;
  Descriptor writing;

  explicit Pipe(std::string_view bytes) {
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe(ends.data()), 0);
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
    send(bytes);
  }

  void send(std::string_view bytes) const {
    EXPECT_EQ(write(writing.get(), bytes.data(), bytes.size()), bytes.size());
  }
  void end() { writing = Descriptor(); }
  std::string path() const { return "/dev/fd/" + std::to_string(reading.get()); }
};

TEST(Compression, ACutAnywhereIsAnError) {
  const Folder folder;
  const Genome genome({400, 300});
  for (const std::string& bytes : {gzip_member(genome.text), bgzf_members(genome.text, 300)}) {
    for (std::size_t size = 2; size < bytes.size(); ++size) {
      ASSERT_THAT(read_error(folder.write(bytes.substr(0, size)), options_of(1 + size % 2, 40)),
                  HasSubstr("truncated"))
          << size << " of " << bytes.size();
    }
  }
}

TEST(Compression, DamageIsAnErrorOrChangesNothing) {
  const Folder folder;
  const Genome genome({400, 300});
  for (const std::string& bytes : {gzip_member(genome.text), bgzf_members(genome.text, 300)}) {
    for (std::size_t offset = 2; offset < bytes.size(); ++offset) {
      std::string damaged = bytes;
      damaged[offset] = static_cast<char>(damaged[offset] ^ 1 << offset % 8);
      const std::string path = folder.write(damaged);
      const std::string error =
          error_of([&] { EXPECT_EQ(read_records(path, options_of(1, 4096)), genome.records); });
      ASSERT_THAT(error, ContainsRegex("no error|corrupt|truncated")) << offset;
    }
  }
}

TEST(Compression, OnlyZerosMayFollowTheLastMember) {
  const Folder folder;
  const std::string member = gzip_member(">a\nAC\n");
  EXPECT_EQ(read_records(folder.write(member + std::string(100, '\0'))), (Records{{"a", "AC"}}));
  EXPECT_THAT(read_error(folder.write(member + ">b\nAC\n")), HasSubstr("something else follows its end"));
  EXPECT_THAT(read_error(folder.write(member + member.substr(0, 1))), HasSubstr("truncated"));
}

TEST(Compression, AGzipHeaderMayHaveEveryField) {
  const Folder folder;
  const std::string header =
      "\x1f\x8b\x08\x1c\0\0\0\0\0\3\xff\xff"s + std::string(65535, 'x') + "name\0comment\0"s;
  std::string bytes;
  for (int i = 0; i < 6; ++i) bytes += header + gzip_member(">a\nAC\n").substr(10);
  EXPECT_EQ(read_records(folder.write(bytes)), Records(6, {"a", "AC"}));
}

TEST(Stream, MayArriveInDribs) {
  const Genome genome({9000, 10, 9000});
  for (const std::string& bytes : {genome.text, gzip_member(genome.text), bgzf_members(genome.text, 999)}) {
    Pipe pipe("");
    const std::string path = pipe.path();
    const std::jthread writer([&] {
      for (std::size_t offset = 0; offset < bytes.size(); offset += 7) pipe.send(bytes.substr(offset, 7));
      pipe.end();
    });
    EXPECT_EQ(read_records(path, options_of(3, 500)), genome.records);
  }
}

TEST(Stream, AStalledOneCanBeAbandoned) {
  const Genome genome({20000});
  for (const std::string& bytes : {genome.text, gzip_member(genome.text)}) {
    const Pipe pipe(bytes);
    const auto source = open_sequences(pipe.path(), options_of(4, 3000));
    for (int i = 0; i < 5; ++i) EXPECT_NE(source->next(), nullptr);
    EXPECT_LT(source->progress(), 0);
  }
}

TEST(Stream, ATerminalEndsAtTheFirstEndOfFileKey) {
  for (const std::size_t length : {5, 2000}) {
    const Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY));
    if (!terminal) GTEST_SKIP() << "there are no pseudo-terminals";
    ASSERT_EQ(unlockpt(terminal.get()), 0);
    std::array<char, 64> path{};
    ASSERT_EQ(ptsname_r(terminal.get(), path.data(), path.size()), 0);
    const Descriptor keyboard(open(path.data(), O_RDONLY | O_NOCTTY));
    const Genome genome({length});
    const std::string typed = genome.text + "\4>late\nAC\n\4\4";
    ASSERT_EQ(write(terminal.get(), typed.data(), typed.size()), typed.size());
    EXPECT_EQ(read_records(path.data()), genome.records);
  }
}

TEST(Stream, StandardInputIsReadFromWhereItStands) {
  const Folder folder;
  const std::unique_ptr<FILE, int (*)(FILE*)> file(fopen(folder.write(">a\nAC\n>b\nGT\n").c_str(), "r"),
                                                   fclose);
  const Descriptor saved(dup(STDIN_FILENO));
  dup2(fileno(file.get()), STDIN_FILENO);
  lseek(STDIN_FILENO, 6, SEEK_SET);
  EXPECT_EQ(read_records("-"), (Records{{"b", "GT"}}));
  dup2(saved.get(), STDIN_FILENO);
}

TEST(Paths, AreOnlyEverFiles) {
  const Folder folder;
  EXPECT_EQ(read_records(folder.write(">a\nAC\n", "data:,my file.gz")), (Records{{"a", "AC"}}));
  EXPECT_THAT(read_error("data:,>a"), HasSubstr("No such file"));  // htslib would read the name itself
  EXPECT_THAT(read_error(folder.path("")), HasSubstr("is a folder"));
  EXPECT_THAT(error_of([&] { check_readable(folder.path("")); }), HasSubstr("is a folder"));
  EXPECT_THAT(error_of([&] { check_readable(folder.path("a\nb")); }),
              HasSubstr("a\\x0ab: cannot open: No such"));
}

TEST(Paths, SizeIsGuessedWithoutReadingAStream) {
  const Folder folder;
  const Genome genome({50000});
  EXPECT_EQ(guess_positions(folder.write(genome.text)), genome.text.size());
  EXPECT_THAT(guess_positions(folder.write(gzip_member(genome.text))),
              ::testing::AllOf(::testing::Gt(25000), ::testing::Lt(75000)));
  EXPECT_EQ(guess_positions(Pipe(">a\n").path()), 0);
  EXPECT_EQ(guess_positions(folder.path("absent")), 0);
}

std::size_t thread_count() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"),
                       std::filesystem::directory_iterator());
}

TEST(Threads, NoneStartsForOneThreadOrASmallInput) {
  const Folder folder;
  const std::string path = folder.write(Genome({20000}).text);
  for (const ReaderOptions& options : {options_of(1, 100), options_of(8, 11000)}) {
    const std::size_t before = thread_count();
    const auto source = open_sequences(path, options);
    while (source->next()) ASSERT_LE(thread_count(), before);
  }
}

/// How many jobs come back before the failed allocation in job 50.
int jobs_before_failure(bool in_claim) {
  int claimed = 0;
  const auto fail_if = [](bool now) { return now ? throw std::bad_alloc() : true; };
  ReadAhead<int> jobs(4, {.claim = [&](int& job) { return fail_if((job = claimed++) == 50 && in_claim); },
                          .work = [&](const int& job) { fail_if(job == 50); }});
  jobs.start_threads();
  int handed = 0;
  try {
    while (*jobs.next() == handed) ++handed;
  } catch (const std::bad_alloc&) {
    return handed;
  }
  return -1;
}

TEST(Threads, AnExceptionReachesTheCallerInTurn) {
  EXPECT_EQ(jobs_before_failure(true), 50);
  EXPECT_EQ(jobs_before_failure(false), 50);
}

/// Converts SAM to BAM with htslib.
std::string bam_of(const Folder& folder, const std::string& sam) {
  {
    using File = std::unique_ptr<htsFile, decltype(&hts_close)>;
    const File in(hts_open(folder.write("@SQ\tSN:c\tLN:99\n" + sam, "in.sam").c_str(), "r"), hts_close);
    const File out(hts_open(folder.path("out.bam").c_str(), "wb"), hts_close);
    const std::unique_ptr<sam_hdr_t, decltype(&sam_hdr_destroy)> header(sam_hdr_read(in.get()),
                                                                        sam_hdr_destroy);
    const std::unique_ptr<bam1_t, decltype(&bam_destroy1)> record(bam_init1(), bam_destroy1);
    EXPECT_EQ(sam_hdr_write(out.get(), header.get()), 0);
    while (sam_read1(in.get(), header.get(), record.get()) >= 0) {
      EXPECT_GE(sam_write1(out.get(), header.get(), record.get()), 0);
    }
  }
  return folder.read("out.bam");
}

constexpr const char* kAlignments =
    "plus\t0\tc\t1\t9\t5M\t*\t0\t0\tAACGR\t*\n"
    "plus\t256\tc\t9\t9\t5M\t*\t0\t0\tAACGR\t*\n"
    "minus\t16\tc\t1\t9\t5M\t*\t0\t0\tAACGN\t*\n"
    "minus\t2064\tc\t9\t9\t2M3H\t*\t0\t0\tAA\t*\n"
    "bare\t4\t*\t0\t0\t*\t*\t0\t0\t*\t*\n"
    "loose\t4\t*\t0\t0\t*\t*\t0\t0\tTTG\tIII\n";

TEST(Bam, GivesPrimaryRecordsAsSequenced) {
  const Folder folder;
  const std::string bam = bam_of(folder, kAlignments);
  const Records expected{{"plus", "AACGN"}, {"minus", "NCGTT"}, {"bare", ""}, {"loose", "TTG"}};
  EXPECT_EQ(read_records(folder.write(bam)), expected);
  EXPECT_EQ(read_records(folder.write(bam), options_of(3, 2)), expected);
  Pipe pipe(bam);
  pipe.end();
  EXPECT_EQ(read_records(pipe.path(), options_of(3, 7)), expected);
}

TEST(Bam, ACutAnywhereIsAnError) {
  const Folder folder;
  const std::string bam = bam_of(folder, kAlignments);
  // On threads, htslib 1.16 leaks a result after a cut member, so those get only the cut between members.
  for (std::size_t size = 2; size < bam.size(); ++size) {
    ASSERT_THAT(read_error(folder.write(bam.substr(0, size))), HasSubstr("truncated")) << size;
  }
  EXPECT_THAT(read_error(folder.write(bam.substr(0, bam.size() - kEndBlockBytes)), options_of(2, 10)),
              HasSubstr("end block is missing"));
}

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
  EXPECT_EQ(block->sequence.letters(), tail.substr(500));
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
