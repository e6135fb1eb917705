#include "io/write/removal_guard.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>

#include "sequence/error.hpp"

namespace dnaperiod {
namespace {

enum class Use { kFree, kFilling, kGuarded };

struct Slot {
  std::atomic<Use> use;
  std::array<char, PATH_MAX> path;
};

/// A signal handler can reach only static memory, and can take no lock.
auto& slots() {
  constexpr std::size_t kMostOutputs = 16;
  static constinit std::array<Slot, kMostOutputs> table{};
  return table;
}

/// With the files in it. readdir() may take a lock, so it reads the entries from the system itself.
void remove_folder(const char* path) {
  const int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  alignas(dirent64) std::array<char, 4096> entries{};
  for (long size = 0; (size = syscall(SYS_getdents64, folder, entries.data(), entries.size())) > 0;) {
    for (long at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      unlinkat(folder, entry->d_name, 0);
      at += entry->d_reclen;
    }
  }
  rmdir(path);
}

void handle_if_default(int number, void (*handler)(int)) {
  struct sigaction action {};
  if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
  action.sa_handler = handler;
  sigfillset(&action.sa_mask);
  sigaction(number, &action, nullptr);
}

}  // namespace

RemovalGuard::RemovalGuard(const std::string& path) {
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU,
                           SIGABRT, SIGBUS, SIGSEGV, SIGILL, SIGFPE}) {
    handle_if_default(number, end_by_signal);
  }
  handle_if_default(SIGXFSZ, SIG_IGN);  // the write then fails, and gets a message

  for (; slot_ < slots().size(); ++slot_) {
    Slot& slot = slots()[slot_];
    Use expected = Use::kFree;
    if (!slot.use.compare_exchange_strong(expected, Use::kFilling)) continue;
    // No file can have a longer path.
    slot.path[path.size() < slot.path.size() ? path.copy(slot.path.data(), path.size()) : 0] = '\0';
    slot.use = Use::kGuarded;
    return;
  }
  throw Error("too many output files are open");
}

RemovalGuard::~RemovalGuard() { slots()[slot_].use = Use::kFree; }

void end_by_signal(int number) {
  for (const Slot& slot : slots()) {
    if (slot.use == Use::kGuarded && unlink(slot.path.data()) != 0) remove_folder(slot.path.data());
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace dnaperiod
