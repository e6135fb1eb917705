#include "io/write/output_file.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "io/descriptor.hpp"
#include "io/read/text/gzip.hpp"
#include "io/write/bgzf_block.hpp"
#include "tests/io/files.hpp"

namespace dnaperiod::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::KilledBySignal;

class Output : public ::testing::Test {
 protected:
  void expect_untouched() const {
    EXPECT_THAT(folder_.names(), ElementsAre("table"));
    EXPECT_EQ(folder_.read("table"), "older");
  }

  Folder folder_;
  std::string path_ = folder_.write("older", "table");
  std::string much_ = std::string(200'000, 'x');
};
using OutputDeathTest = Output;

TEST_F(Output, GetsItsNameOnlyOnCommitAndKeepsTheOlderPermissions) {
  fs::permissions(path_, fs::perms::owner_read | fs::perms::owner_write);
  OutputFile file(path_);
  file.write("first");
  file.write(much_);
  file.write("last");
  file.finish();
  EXPECT_EQ(folder_.read("table"), "older");
  file.commit();
  EXPECT_TRUE(folder_.read("table") == "first" + much_ + "last");
  EXPECT_THAT(folder_.names(), ElementsAre("table"));
  EXPECT_EQ(fs::status(path_).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Output, LeavesNothingIfAbandoned) {
  OutputFile(path_).write(much_);
  OutputFile(folder_.path("new")).write(much_);
  expect_untouched();
}

TEST_F(Output, WritesThroughALink) {
  fs::create_symlink("absent", folder_.path("link"));
  OutputFile file(folder_.path("link"));
  file.write("new");
  file.commit();
  EXPECT_TRUE(fs::is_symlink(folder_.path("link")));
  EXPECT_EQ(folder_.read("absent"), "new");
}

TEST_F(Output, AddsToAnOpenDescriptor) {
  const Descriptor held(open(path_.c_str(), O_WRONLY | O_APPEND));
  OutputFile file("/dev/fd/" + std::to_string(held.get()));
  file.write(" new");
  file.commit();
  EXPECT_EQ(folder_.read("table"), "older new");
}

TEST_F(Output, FaultsNameTheFileAndCause) {
  EXPECT_THAT(error_of([&] { OutputFile file(folder_.path("no/table")); }),
              HasSubstr("no/table: No such file"));
  EXPECT_THAT(error_of([&] { OutputFile file(folder_.path("")); }), HasSubstr("Is a directory"));
  OutputFile full("/dev/full");
  full.write("row");
  EXPECT_EQ(error_of([&] { full.commit(); }), "cannot write /dev/full: No space left on device");
}

TEST_F(Output, CannotBeCommittedAfterAFailedWrite) {
  {
    OutputFile file(path_);
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{1000, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string error = error_of([&] { file.write(much_); });
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_THAT(error, HasSubstr("File too large"));
    EXPECT_EQ(error_of([&] { file.commit(); }), error);
  }
  expect_untouched();
}

class BgzfOutput : public Output {
 protected:
  /// The file that holds `text`, written in such portions.
  std::string written(std::string_view text, std::size_t portion) const {
    OutputFile file(folder_.path("table.gz"));
    for (std::size_t at = 0; at < text.size(); at += portion) file.write(text.substr(at, portion));
    file.write("");
    file.finish();
    file.commit();
    return folder_.read("table.gz");
  }

  /// Bytes that do not compress.
  static std::string noise(std::size_t size) {
    std::string alphabet(256, '\0');
    for (std::size_t i = 0; i < alphabet.size(); ++i) alphabet[i] = static_cast<char>(i);
    std::mt19937 random(1);
    return random_letters(random, size, alphabet);
  }
};

TEST_F(BgzfOutput, HasFullBlocksAndOneEndBlock) {
  for (const std::size_t size : {0UL, 1UL, kBgzfBlockText - 1, kBgzfBlockText, 3 * kBgzfBlockText + 1}) {
    const std::string text = noise(size);
    const std::string file = written(text, 1000);
    EXPECT_TRUE(file.ends_with(bgzf_members(""))) << size;

    std::string_view rest = file;
    for (std::size_t at = 0; at < size; at += kBgzfBlockText) {
      const std::string_view block = first_bgzf_member(rest);
      std::string inflated(bgzf_text_size(block), '\0');
      inflate_bgzf(block, inflated);
      EXPECT_TRUE(inflated == text.substr(at, kBgzfBlockText)) << size << " at " << at;
      rest.remove_prefix(block.size());
    }
    EXPECT_EQ(rest.size(), kEndBlockBytes) << size;
  }
}

TEST_F(BgzfOutput, IsTheSameInAnyPortions) {
  const std::string whole = written(much_, much_.size());
  EXPECT_LT(whole.size(), much_.size() / 10);
  for (const std::size_t portion : {1UL, 4097UL, kBgzfBlockText}) {
    EXPECT_TRUE(written(much_, portion) == whole) << portion;
  }
}

void write_and_raise(const std::string& path, const std::string& text, int number) {
  std::signal(number, SIG_DFL);
  OutputFile file(path);
  file.write(text);
  std::raise(number);
}

TEST_F(OutputDeathTest, ASignalLeavesNothing) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    EXPECT_EXIT(write_and_raise(path_, much_, number), KilledBySignal(number), "");
  }
  expect_untouched();
}

void write_to_closed_pipe(const std::string& other_output, const std::string& text) {
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return;
  dup2(ends[1], STDOUT_FILENO);
  close(ends[0]);
  const OutputFile other(other_output);
  OutputFile("-").write(text);
}

TEST_F(OutputDeathTest, AClosedPipeEndsTheRunQuietly) {
  EXPECT_EXIT(write_to_closed_pipe(path_, much_), KilledBySignal(SIGPIPE), "^$");
  expect_untouched();
}

TEST_F(Output, IsToldFromAnInputUnderAnyName) {
  fs::create_hard_link(path_, folder_.path("hard"));
  fs::create_symlink("table", folder_.path("soft"));
  EXPECT_TRUE(overwrites_input(folder_.path("hard"), path_));
  EXPECT_TRUE(overwrites_input(folder_.path("soft"), folder_.path("./table")));
  EXPECT_FALSE(overwrites_input(folder_.path("new"), path_));
  EXPECT_FALSE(overwrites_input("/dev/null", "/dev/null"));
}

TEST_F(Output, IsToldFromAnotherOutput) {
  fs::create_symlink("new", folder_.path("link"));
  EXPECT_TRUE(same_output(folder_.path("link"), folder_.path("./new")));
  EXPECT_TRUE(same_output(path_, path_));
  EXPECT_FALSE(same_output(path_, folder_.path("new")));
  EXPECT_FALSE(same_output(folder_.path("other"), folder_.path("new")));
  EXPECT_FALSE(same_output("/dev/null", "/dev/null"));
}

}  // namespace
}  // namespace dnaperiod::testing
