#include "io/read/text/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <htslib/hts.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "io/messages.hpp"

namespace dnaperiod {
namespace {

/// Holds a few BGZF members, and stays in the cache beside the text that they inflate to.
constexpr std::size_t kBufferBytes = std::size_t{1} << 18;

/// The most that Linux grants by default. The writer then runs on while a block is parsed.
constexpr int kPipeBytes = 1 << 20;

[[noreturn]] void fail_to_read() { throw ReadFault("cannot read: " + system_message(errno)); }

int duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

}  // namespace

void fail_to_open(const std::string& path, int code) {
  const bool url = code == ENOENT && path.find("://") != std::string::npos;
  throw FileError(
      code, fmt::format("{}: {}{}", input_label(path),
                        code == EISDIR ? "is a folder, not a file" : "cannot open: " + system_message(code),
                        url ? " (URLs are not fetched; download it, or pipe it in)" : ""));
}

InputFile::InputFile(const std::string& path)
    : label_(input_label(path)),
      file_(path == "-" ? duplicate(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status {};
  if (!file_ || fstat(file_.get(), &status) != 0) fail_to_open(path, errno);
  if (S_ISDIR(status.st_mode)) fail_to_open(path, EISDIR);
  if (S_ISREG(status.st_mode)) {
    start_ = std::clamp<off_t>(lseek(file_.get(), 0, SEEK_CUR), 0, status.st_size);
    size_ = status.st_size - start_;
  }
  if (size_ != 0) return;
  interruption_ = Descriptor(eventfd(0, EFD_CLOEXEC));
  if (!interruption_) fail_to_open(path, errno);
  if (S_ISFIFO(status.st_mode)) fcntl(file_.get(), F_SETPIPE_SZ, kPipeBytes);
}

HtsStream InputFile::take_if_alignments() {
  Descriptor copy(duplicate(file_.get()));
  HtsStream stream(copy ? hdopen(copy.get(), "r") : nullptr);
  if (!stream) fail_to_read();
  const int descriptor = copy.release();

  htsFormat format{};
  const bool known = hts_detect_format(stream.get(), &format) == 0;
  if (known && (format.format == bam || format.format == cram)) return stream;
  if (size_ != 0) {
    lseek(file_.get(), 0, SEEK_END);  // where reading leaves a shared standard input
  } else {
    take_back(*stream, descriptor);
  }
  return nullptr;
}

/// A stream cannot go back, so what htslib has buffered is kept. A read error will show again.
void InputFile::take_back(hFILE& stream, int descriptor) {
  // A terminal gives its end only once. htslib has looked this far, which its buffer holds for any device.
  std::array<char, 1024> head{};
  const ssize_t peeked = hpeek(&stream, head.data(), head.size());
  ended_ = peeked >= 0 && peeked < std::ssize(head);

  // With an empty file in the place of its descriptor, hread() gives the buffer and waits for no more.
  const Descriptor empty(open("/dev/null", O_RDONLY | O_CLOEXEC));
  if (!empty || dup3(empty.get(), descriptor, O_CLOEXEC) < 0) fail_to_read();
  for (ssize_t count = 0; (count = hread(&stream, head.data(), head.size())) > 0;) {
    buffer_.insert(buffer_.end(), head.begin(), head.begin() + count);
  }
  fetched_ = end_ = buffer_.size();
}

std::size_t InputFile::fetch(std::span<char> into) {
  if (size_ != 0) {
    into = into.first(std::min<std::uint64_t>(into.size(), size_ - fetched_));
    read_at(fetched_, into);
    fetched_ += into.size();
    return into.size();
  }
  while (!ended_) {
    std::array<pollfd, 2> events{{{file_.get(), POLLIN, 0}, {interruption_.get(), POLLIN, 0}}};
    const bool ready = poll(events.data(), events.size(), -1) > 0;
    if (events[1].revents != 0) throw ReadFault("reading was stopped");
    const ssize_t count = ready ? ::read(file_.get(), into.data(), into.size()) : -1;
    if (count > 0) {
      fetched_ += count;
      return count;
    }
    ended_ = count == 0;
    if (!ended_ && errno != EINTR && errno != EAGAIN) fail_to_read();
  }
  return 0;
}

std::string_view InputFile::peek(std::size_t count) {
  if (end_ - begin_ < count) {
    const std::size_t usual = size_ == 0 ? kBufferBytes : std::min<std::uint64_t>(size_, kBufferBytes);
    buffer_.resize(std::max({buffer_.size(), count, usual}));
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
    while (end_ < count) {
      const std::size_t fetched = fetch(std::span(buffer_).subspan(end_));
      if (fetched == 0) break;
      end_ += fetched;
    }
  }
  return {buffer_.data() + begin_, end_ - begin_};
}

std::size_t InputFile::read(std::span<char> into) {
  std::size_t count = peek(0).copy(into.data(), into.size());
  skip(count);
  while (count < into.size()) {
    const std::size_t fetched = fetch(into.subspan(count));
    if (fetched == 0) break;
    count += fetched;
  }
  return count;
}

void InputFile::read_at(std::uint64_t offset, std::span<char> into) const {
  while (!into.empty()) {
    const ssize_t count = pread(file_.get(), into.data(), into.size(), static_cast<off_t>(start_ + offset));
    if (count == 0) throw ReadFault("the file became shorter while it was read");
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_to_read();
    offset += count;
    into = into.subspan(count);
  }
}

void InputFile::interrupt() const {
  if (interruption_) eventfd_write(interruption_.get(), 1);
}

}  // namespace dnaperiod
