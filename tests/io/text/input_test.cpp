// What surrounds the text: compression, streams and paths.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "io/descriptor.hpp"
#include "tests/io/files.hpp"

namespace dnaperiod::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using namespace std::string_literals;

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

}  // namespace
}  // namespace dnaperiod::testing
