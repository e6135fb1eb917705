#include "io/write/output_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "io/messages.hpp"
#include "io/write/output_file.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagePrefix = ".dnaperiod-";

template <typename Act>
void writing(const std::string& label, const Act& act) {
  try {
    act();
  } catch (const fs::filesystem_error& fault) {
    throw Error(fmt::format("cannot write {}: {}", label, fault.code().message()));
  }
}

}  // namespace

OutputFolder::OutputFolder(const std::string& path, std::optional<std::vector<std::string>> replaceable)
    : label_(printable(path)), replaceable_(replaceable.value_or(std::vector<std::string>())) {
  writing(label_, [&] {
    target_ = fs::weakly_canonical(fs::absolute(path));
    if (!target_.has_filename()) target_ = target_.parent_path();
    existed_ = fs::exists(target_);
    if (existed_ && !fs::is_directory(target_)) throw Error(label_ + ": it is a file, not a folder");
    if (existed_ && replaceable) check_contents();
    fs::create_directories(target_.parent_path());
    // A folder that exists may be a mount point, or where a shell stands, so it is filled and not replaced.
    std::random_device random;
    stage_ = (existed_ ? target_ : target_.parent_path()) /
             fmt::format("{}{:08x}{:08x}.tmp", kStagePrefix, random(), random());
    guard_.emplace(stage_);
    fs::create_directory(stage_);
  });
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(stage_, ignored);
}

void OutputFolder::write(const std::string& name, std::string_view text) const {
  OutputFile file(path_of(name));
  file.write(text);
  file.commit();
}

void OutputFolder::check_contents() const {
  for (const fs::directory_entry& entry : fs::directory_iterator(target_)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(kStagePrefix) ||
        (std::ranges::count(replaceable_, name) != 0 && !entry.is_directory()))
      continue;
    throw Error(fmt::format("{}: it holds other files, such as {}; name a new or empty folder", label_,
                            excerpt(name)));
  }
}

void OutputFolder::commit() {
  writing(label_, [&] {
    const std::vector<fs::path> staged{fs::directory_iterator(stage_), {}};
    // An output that was opened and not needed leaves its temporary file.
    for (const fs::path& file : staged) {
      if (file.filename().string().starts_with(kStagePrefix)) fs::remove(file);
    }
    if (!existed_) return fs::rename(stage_, target_);
    for (const std::string& name : replaceable_) {
      if (name.find('/') == std::string::npos && !fs::exists(stage_ / name)) fs::remove(target_ / name);
    }
    for (const fs::path& file : staged) {
      if (fs::exists(file)) fs::rename(file, target_ / file.filename());
    }
  });
}

}  // namespace dnaperiod
