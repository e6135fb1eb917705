// Files to read, and what the reader makes of them.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <cstddef>
#include <filesystem>
#include <ostream>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "io/descriptor.hpp"
#include "io/read/sequence_reader.hpp"

namespace dnaperiod::testing {

/// A temporary folder.
class Folder {
 public:
  Folder();
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  std::string path(const std::string& name) const { return root_ / name; }

  /// Returns the file's path.
  std::string write(std::string_view bytes, const std::string& name = "input") const;

  std::string read(const std::string& name) const;
  std::vector<std::string> names() const;

 private:
  std::filesystem::path root_;
};

std::string gzip_member(std::string_view text);

/// With the end block.
std::string bgzf_members(std::string_view text, std::size_t member_text_bytes = 60000);
inline constexpr std::size_t kEndBlockBytes = 28;

std::string random_letters(std::mt19937& random, std::size_t length, std::string_view alphabet = "ACGT");
std::string wrapped(std::string_view letters, std::size_t width, std::string_view line_end = "\n");

struct Record {
  std::string name;
  std::string letters;  ///< in A, C, G, T and N, with '?' for a position that was left out

  friend bool operator==(const Record&, const Record&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Record& record) {
    return out << record.name << ':' << record.letters;
  }
};
using Records = std::vector<Record>;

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

ReaderOptions options_of(unsigned threads, std::size_t block_bytes);

/// Also checks what SequenceSource promises about fragments.
Records read_records(const std::string& path, const ReaderOptions& options = {});

/// The message of the Error that `action` throws.
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline std::string read_error(const std::string& path, const ReaderOptions& options = {}) {
  return error_of([&] { read_records(path, options); });
}

}  // namespace dnaperiod::testing
