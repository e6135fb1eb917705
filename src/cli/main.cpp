#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "io/messages.hpp"
#include "pipeline/processors.hpp"
#include "simd/instruction_sets.hpp"

namespace dnaperiod::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kMisused = 2;

void apply_environment() {
  // CUDA opens eight queues to the GPU unless it is told otherwise. Two keep it as busy, and save a tenth of
  // a second at every start.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "2", 0);

  const char* name = std::getenv("DNAPERIOD_ISA");
  if (name == nullptr || *name == '\0') return;
  try {
    cpu::use_instruction_set(name);
  } catch (const Error& error) {
    throw Error("DNAPERIOD_ISA: " + printable(error.what()));
  }
}

/// Blocks and batches of a few megabytes are freed and made again all the time. By default each goes back to
/// the system, and comes back page by page.
void keep_freed_memory() {
#ifdef __GLIBC__
  constexpr int kMebibyte = 1 << 20;
  mallopt(M_MMAP_THRESHOLD, 8 * kMebibyte);
  mallopt(M_TRIM_THRESHOLD, 16 * kMebibyte);
  mallopt(M_TOP_PAD, 2 * kMebibyte);
  // Each arena keeps its own peak, which with one for every thread nearly doubles the memory of `arrays`.
  constexpr unsigned kLeastArenas = 8;
  mallopt(M_ARENA_MAX, static_cast<int>(std::max(kLeastArenas, usable_processors() / 2)));
#endif
}

void dispatch(std::string_view program, Arguments arguments, Console& console) {
  // Pipelines also know it by names such as trf409.linux64.
  if (program.substr(program.rfind('/') + 1).starts_with("trf")) return run_trf(arguments, console);
  for (const Command& command : kCommands) {
    if (!arguments.empty() && arguments.front() == command.name)
      return command.run(arguments.subspan(1), console);
  }
  if (are_trf_arguments(arguments))
    throw UsageError("these are the arguments of Tandem Repeats Finder; for those, run 'dnaperiod trf'");
  kCommands.front().run(arguments, console);
}

}  // namespace
}  // namespace dnaperiod::cli

int main(int argc, char** argv) {
  using namespace dnaperiod::cli;
  Console console;
  try {
    apply_environment();
    keep_freed_memory();
    dispatch(argv[0], std::vector<std::string>(argv + 1, argv + argc), console);
    return EXIT_SUCCESS;
  } catch (const UsageError& error) {
    console.error(std::string(error.what()) + " (see --help)");
    return kMisused;
  } catch (const std::bad_alloc&) {
    console.error("out of memory");
  } catch (const std::exception& error) {
    console.error(error.what());
  }
  return kFailed;
}
