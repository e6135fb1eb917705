// The DNA profile, on every instruction set and both CUDA paths, against brute force.
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "profile/profiler.hpp"
#include "simd/instruction_sets.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/records.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sequences.hpp"

namespace dnaperiod::profile {
namespace {

using testing::draw_letters;
using testing::patchwork;
using testing::Records;

class Collector final : public Profiler {
 public:
  using Profiler::Profiler;

  std::unique_ptr<Job> make_job(const PieceBatch& batch) override {
    return std::make_unique<MatchJob>(*this, batch);
  }

  std::vector<Match> matches;

 private:
  class MatchJob final : public ProfileJob {
   public:
    MatchJob(Collector& owner, const PieceBatch& batch) : ProfileJob(owner, batch), all_(owner.matches) {}

    void deliver(const PieceBatch& /*batch*/) override {
      for (const Windows& windows : windows_)
        all_.insert(all_.end(), windows.matches.begin(), windows.matches.end());
    }

   private:
    std::vector<Match>& all_;
  };
};

std::string other_strand(const std::string& letters) {
  std::string turned(letters.rbegin(), letters.rend());
  for (char& letter : turned) letter = "TGCAN"[std::string_view("ACGTN").find(letter)];
  return turned;
}

/// The candidates in the order in which they win ties.
std::vector<Match> candidates(const std::string& own, std::size_t start, const Settings& settings,
                              const Records& reference) {
  std::vector<Match> all;
  for (std::uint32_t record = 0; record < reference.size(); ++record) {
    for (std::size_t at = 0; at + settings.window <= reference[record].size(); ++at)
      all.push_back({at, record});
  }
  if (!reference.empty()) return all;
  for (std::size_t offset = settings.min_offset; offset <= std::min(settings.reach, own.size()); ++offset) {
    if (offset <= start) all.push_back({start - offset});
    if (start + offset + settings.window <= own.size()) all.push_back({start + offset});
  }
  return all;
}

Match brute_force(const std::string& own, std::size_t start, const Settings& settings,
                  const Records& reference) {
  Match best;
  std::string window = own.substr(start, settings.window);
  if (window.find('N') != std::string::npos) return best;
  const std::vector<Match> all = candidates(own, start, settings, reference);
  for (int strand = 0; strand < (settings.both_strands ? 2 : 1); ++strand, window = other_strand(window)) {
    for (const Match& candidate : all) {
      const char* other = (reference.empty() ? own : reference[candidate.record]).data() + candidate.start;
      int equal = 0;
      for (const char letter : window) equal += static_cast<int>(letter == *other++);
      if (equal > best.equal)
        best = {candidate.start, candidate.record, static_cast<std::int16_t>(equal), strand == 1};
    }
  }
  return best;
}

class Profile : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!GetParam().starts_with("cuda")) return cpu::use_instruction_set(GetParam());
    gpu_ = testing::find_gpu();
    if (!gpu_) GTEST_SKIP() << "no GPU";
    gpu_->fastest = GetParam() == "cuda_tensor" ? cuda::Kernels::kTensor : cuda::Kernels::kPopc;
    if (gpu_->fastest == cuda::Kernels::kTensor && gpu_->major < 8) GTEST_SKIP() << "no 1-bit tensor cores";
  }

  std::vector<Match> run(const Records& records, Settings settings, const Records& reference = {}) {
    testing::Blocks reference_source(reference, 777);
    if (!reference.empty())
      settings.reference = std::make_shared<Reference>(reference_source, settings.window);
    GpuPolicy gpu(gpu_ ? BackendChoice::kCuda : BackendChoice::kCpu, 2, {}, [this] { return *gpu_; });
    Collector collector(gpu, settings);
    // A search of whole regions keeps its own pieces, which on the GPU are long.
    testing::run_records(records, gpu, collector,
                         {.piece_length = settings.searches_whole_regions() ? 0U : 1024U});
    return collector.matches;
  }

  /// Compares one window in every `sample` with brute force.
  void check(const Records& records, const Settings& settings, const Records& reference = {},
             std::size_t sample = 1) {
    const std::vector<Match> matches = run(records, settings, reference);
    std::size_t count = 0;
    for (const std::string& own : records) {
      for (std::size_t start = 0; start + settings.window <= own.size(); start += settings.step, ++count) {
        ASSERT_LT(count, matches.size());
        if (count % sample != 0) continue;
        ASSERT_TRUE(matches[count] == brute_force(own, start, settings, reference))
            << "window of " << settings.window << " at " << start << " of " << own.size() << ", step "
            << settings.step << ", offsets " << settings.min_offset << " to " << settings.reach;
      }
    }
    EXPECT_EQ(matches.size(), count);
  }

  Settings draw_settings(std::uint64_t window) {
    const std::uint64_t steps[] = {1, 7, window, window + 1 + random_() % 300};
    const std::uint64_t reach = random_() % 2 == 0 ? kWholeRegion : 1 + random_() % 1500;
    const std::uint64_t min_offset =
        random_() % 2 == 0 ? 1 : 1 + random_() % std::min<std::uint64_t>(reach, 400);
    return {window, steps[random_() % 4], min_offset, reach, random_() % 2 == 0, nullptr};
  }

  static std::size_t sample_for(const Settings& settings) { return 1 + settings.window / settings.step / 3; }

  static constexpr std::uint64_t kWindows[] = {8, 9, 31, 32, 33, 63, 64, 65, 100, 128, 129, 500, 1023, 1024};
  std::mt19937_64 random_{7};
  std::optional<cuda::Device> gpu_;
};

TEST_P(Profile, IsTheTileProfileByDefault) {
  const std::string letters = patchwork(random_, 9000);
  const std::vector<TileMatch> tiles = reference::tile_profile(letters, kDefaultMaxPeriod);
  const std::vector<Match> matches = run({letters}, {});
  ASSERT_EQ(matches.size(), tiles.size());
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const Match expected{i * kTileLength + tiles[i].offset, 0, static_cast<std::int16_t>(tiles[i].equal),
                         false};
    EXPECT_TRUE(matches[i] == (tiles[i].scored() ? expected : Match{})) << "tile " << i;
  }
}

TEST_P(Profile, EqualsBruteForceWithinRecords) {
  for (int round = 0; round < 2; ++round) {
    for (const std::uint64_t window : kWindows) {
      const std::string part = patchwork(random_, window + 200);
      const Settings settings = draw_settings(window);
      check({patchwork(random_, 1200 + random_() % 1000), "", draw_letters(random_, window - 1),
             draw_letters(random_, window), draw_letters(random_, window + 1), part + other_strand(part)},
            settings, {}, sample_for(settings));
    }
  }
}

TEST_P(Profile, EqualsBruteForceAgainstAReference) {
  for (const std::uint64_t window : kWindows) {
    const std::string own = draw_letters(random_, window + 150);
    // The best matches of all would lie across the ends of records.
    const Records reference = {"ACG",
                               patchwork(random_, 700) + own.substr(0, window / 2),
                               own.substr(window / 2),
                               "",
                               other_strand(own.substr(75)),
                               patchwork(random_, window + 900),
                               "T"};
    const Settings settings = draw_settings(window);
    check({own, patchwork(random_, window + 100)}, settings, reference, sample_for(settings));
  }
}

TEST_P(Profile, ScoresWindowsThatMatchNothing) {
  const Settings settings{8, 1, 8, kWholeRegion, false, nullptr};
  check({std::string(700, 'N') + "AAAAAAAA" + std::string(700, 'N'), "AAAAAAAACCCCCCCC"}, settings);
  check({"AAAAAAAAAA"}, settings, {"C", std::string(1000, 'C')});
}

TEST_P(Profile, BreaksTiesFarAway) {
  // Long enough for several tasks, and for the GPU to look nearby first and then in several slices.
  const std::string unit = draw_letters(random_, 9000);
  std::string letters = unit + unit;
  if (gpu_)
    letters += patchwork(random_, 250'000) + unit + unit + unit + other_strand(unit) + unit +
               std::string(20'000, 'A');
  for (const std::uint64_t window : {50, 130}) {
    check({letters}, {window, gpu_ ? 1U : 23U, 1, kWholeRegion, true, nullptr}, {}, gpu_ ? 4999 : 37);
  }
}

std::vector<std::string> backends() {
  std::vector<std::string> names = cpu::instruction_sets();
  names.emplace_back("cuda_popc");
  names.emplace_back("cuda_tensor");
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, Profile, ::testing::ValuesIn(backends()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace dnaperiod::profile
