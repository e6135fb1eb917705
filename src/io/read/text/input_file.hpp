// The raw bytes of a file or a stream.
#pragma once

#include <htslib/hfile.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/descriptor.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {

/// A fault in reading or decompressing. what() is the bare cause: the catcher knows how far the text has got.
class ReadFault : public Error {
 public:
  using Error::Error;
};

struct HtsStreamCloser {
  void operator()(hFILE* stream) const { hclose_abruptly(stream); }
};
using HtsStream = std::unique_ptr<hFILE, HtsStreamCloser>;

/// A path is only ever given to open(2), so none is taken for a URL. Reading throws ReadFault.
class InputFile {
 public:
  /// "-" is standard input. Throws Error.
  explicit InputFile(const std::string& path);

  const std::string& label() const { return label_; }

  /// The size of a regular file, and 0 for a stream.
  std::uint64_t size() const { return size_; }

  /// How many bytes have been read or skipped.
  std::uint64_t offset() const { return fetched_ - (end_ - begin_); }

  /// If this is BAM or CRAM, the stream through which htslib reads it; otherwise null. Call it before any
  /// reading.
  HtsStream take_if_alignments();

  /// The next bytes: at least `count` of them, unless the input ends first.
  std::string_view peek(std::size_t count);

  /// Passes over bytes that peek() has shown.
  void skip(std::size_t count) { begin_ += count; }

  /// Fills `into`, unless the input ends first, and returns the number of bytes.
  std::size_t read(std::span<char> into);

  /// Fills `into` from a place in a regular file. Any thread may call it.
  void read_at(std::uint64_t offset, std::span<char> into) const;

  /// Makes a read that waits on a stream fail, now or later. Any thread may call it.
  void interrupt() const;

 private:
  void take_back(hFILE& stream, int descriptor);
  std::size_t fetch(std::span<char> into);

  std::string label_;
  Descriptor file_;
  Descriptor interruption_;
  std::uint64_t start_ = 0;  ///< standard input may stand in the middle of a file
  std::uint64_t size_ = 0;
  std::uint64_t fetched_ = 0;
  bool ended_ = false;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

/// Throws the Error for an input that cannot be opened, given the errno value.
[[noreturn]] void fail_to_open(const std::string& path, int code);

}  // namespace dnaperiod
