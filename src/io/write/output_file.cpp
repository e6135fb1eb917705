#include "io/write/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <optional>
#include <random>

#include "io/descriptor.hpp"
#include "io/messages.hpp"
#include "io/write/bgzf_block.hpp"
#include "io/write/removal_guard.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {
namespace {

namespace fs = std::filesystem;

/// The capacity of a pipe: larger writes save nothing.
constexpr std::size_t kBufferBytes = std::size_t{1} << 16;

bool is_standard(const std::string& path) { return path.empty() || path == "-"; }

/// The place that `path` leads to, whether or not a file is there. There is none for a name such as
/// /dev/stdout, which stands for a descriptor that is open already, or for a loop of links.
std::optional<fs::path> follow_links(fs::path path) {
  constexpr int kMostLinks = 40;  // as in Linux
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code fault;
    const fs::path folder = fs::canonical(path.has_parent_path() ? path.parent_path() : ".", fault);
    if (fault) return path;
    if (folder.native().starts_with("/proc/")) break;
    const fs::path target = fs::read_symlink(path, fault);
    if (fault) return folder / path.filename();
    path = folder / target;
  }
  return std::nullopt;
}

std::optional<struct stat> status_of(const std::string& path, int standard_descriptor) {
  struct stat status {};
  const int result = is_standard(path) ? fstat(standard_descriptor, &status) : stat(path.c_str(), &status);
  return result == 0 ? std::optional(status) : std::nullopt;
}

bool same_regular_file(const std::optional<struct stat>& a, const std::optional<struct stat>& b) {
  return a && b && S_ISREG(a->st_mode) && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

}  // namespace

struct OutputFile::State {
  std::string label;
  fs::path target;
  fs::path temporary;  ///< empty unless such a file exists
  std::optional<RemovalGuard> guard;
  Descriptor file;
  bool is_bgzf = false;
  std::string buffer;  ///< text, also for BGZF
  int fault = 0;       ///< the errno of a failed write; it bars commit()

  ~State() {
    if (!temporary.empty()) unlink(temporary.c_str());
  }

  [[noreturn]] void fail(int code) {
    fault = code;
    throw Error(fmt::format("cannot write {}: {}", label, system_message(code)));
  }

  void adopt(int descriptor) {
    if (descriptor < 0) fail(errno);
    file = Descriptor(descriptor);
  }

  void open(const std::string& path) {
    if (is_standard(path)) return adopt(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    const std::optional<struct stat> older = status_of(path, STDOUT_FILENO);
    if (!older && errno != ENOENT) fail(errno);
    const std::optional<fs::path> place = follow_links(path);
    if (!place || (older && !S_ISREG(older->st_mode))) {
      return adopt(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    }
    if (older && access(path.c_str(), W_OK) != 0) fail(errno);

    target = *place;
    std::random_device random;
    fs::path name = target.parent_path() / fmt::format(".dnaperiod-{:08x}{:08x}.tmp", random(), random());
    guard.emplace(name);
    adopt(::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    temporary = std::move(name);
    if (older) fchmod(file.get(), older->st_mode & 0777);
  }

  void send(std::string_view text) {
    while (!text.empty()) {
      const ssize_t written = ::write(file.get(), text.data(), text.size());
      if (written >= 0) {
        text.remove_prefix(written);
      } else if (errno == EAGAIN) {
        pollfd writable{file.get(), POLLOUT, 0};
        poll(&writable, 1, -1);
      } else if (const int code = errno; code != EINTR) {
        if (code == EPIPE) end_by_signal(SIGPIPE);  // also where the parent process left it ignored
        fail(code);
      }
    }
  }

  void flush() {
    if (buffer.empty()) return;  // an empty block would look like the end of the file
    if (is_bgzf) {
      send(bgzf_block(buffer));
    } else {
      send(buffer);
    }
    buffer.clear();
  }

  /// Each block is filled, so that the file's bytes do not depend on the portions that its text came in.
  void fill_blocks(std::string_view text) {
    while (!text.empty()) {
      const std::string_view part = text.substr(0, kBgzfBlockText - buffer.size());
      buffer += part;
      text.remove_prefix(part.size());
      if (buffer.size() == kBgzfBlockText) flush();
    }
  }
};

OutputFile::OutputFile(const std::string& path) : state_(std::make_unique<State>()) {
  state_->label = is_standard(path) ? "standard output" : printable(path);
  state_->is_bgzf = path.ends_with(".gz");
  state_->open(path);
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view text) {
  if (state_->is_bgzf) return state_->fill_blocks(text);
  if (state_->buffer.size() + text.size() > kBufferBytes) state_->flush();
  if (text.size() > kBufferBytes) return state_->send(text);
  state_->buffer += text;
}

void OutputFile::finish() {
  if (state_->fault != 0) state_->fail(state_->fault);
  if (!state_->file) return;
  state_->flush();
  if (state_->is_bgzf) state_->send(bgzf_block(""));
  // A network file system may report a full disk only now.
  if (close(state_->file.release()) != 0 && errno != EINTR) state_->fail(errno);
}

void OutputFile::commit() {
  finish();
  if (state_->temporary.empty()) return;
  if (rename(state_->temporary.c_str(), state_->target.c_str()) != 0) state_->fail(errno);
  state_->temporary.clear();
  state_->guard.reset();
}

bool overwrites_input(const std::string& output, const std::string& input) {
  return !input.empty() &&
         same_regular_file(status_of(output, STDOUT_FILENO), status_of(input, STDIN_FILENO));
}

bool same_output(const std::string& first, const std::string& second) {
  const std::optional<struct stat> a = status_of(first, STDOUT_FILENO);
  const std::optional<struct stat> b = status_of(second, STDOUT_FILENO);
  if (a || b || is_standard(first) || is_standard(second)) return same_regular_file(a, b);
  const std::optional<fs::path> place = follow_links(first);
  return place && place == follow_links(second);
}

}  // namespace dnaperiod
