#include "profile/task.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace dnaperiod::profile {
namespace {

/// Offsets in a join count from before the reference, so that the nearest of equals is the first.
constexpr std::int64_t kJoinCentre = -1;

Query query_at(const Settings& settings, const Stretch& stretch, std::int64_t start) {
  if (settings.reference) return {kJoinCentre, {}, settings.reference->windows()};
  const Range inside{static_cast<std::int64_t>(stretch.context.start) + stretch.to_task,
                     static_cast<std::int64_t>(stretch.context.end - settings.window + 1) + stretch.to_task};
  const auto reach = static_cast<std::int64_t>(settings.reach);
  const auto least = static_cast<std::int64_t>(settings.min_offset);
  return {start, inside.within({start - reach, start - least + 1}),
          inside.within({start + least, start + reach + 1})};
}

}  // namespace

WindowSearch Task::prepare(const Settings& settings) {
  WindowSearch search;
  search.target = settings.reference ? settings.reference->target() : sequence;
  search.window = static_cast<std::uint32_t>(settings.window);
  std::array<Word, words_for(kMaxWindow)> forward_words{};
  std::array<Word, words_for(kMaxWindow)> reverse_words{};
  const std::span forward(forward_words.data(), words_for(settings.window));
  const std::span reverse(reverse_words.data(), forward.size());
  const auto add = [&search](const Query& query, std::span<const Word> bases) {
    search.queries.push_back(query);
    search.bases.insert(search.bases.end(), bases.begin(), bases.end());
  };

  for (Stretch& stretch : stretches) {
    stretch.matches.resize(stretch.count);
    for (std::size_t i = 0; i < stretch.count; ++i) {
      const std::int64_t start =
          static_cast<std::int64_t>(stretch.first + i * settings.step) + stretch.to_task;
      copy_positions(sequence->words, start, settings.window, forward, 0);
      std::size_t bases = 0;
      for (const Word& word : forward) bases += std::popcount(word.valid);
      const Query query = query_at(settings, stretch, start);
      if (bases < settings.window || query.before.size() + query.after.size() == 0) continue;
      stretch.matches[i].equal = 0;
      add(query, forward);
      if (!settings.both_strands) continue;
      reverse_complement(forward, settings.window, reverse);
      add(query, reverse);
    }
  }
  return search;
}

void Task::take(const Settings& settings, std::span<const Key> keys) {
  const std::size_t strands = settings.both_strands ? 2 : 1;
  for (Stretch& stretch : stretches) {
    for (std::size_t i = 0; i < stretch.count; ++i) {
      Match& match = stretch.matches[i];
      if (!match.scored()) continue;
      match.is_reverse = equal_in(keys[strands - 1]) > equal_in(keys[0]);
      const Key key = keys[match.is_reverse ? 1 : 0];
      keys = keys.subspan(strands);
      match.equal = static_cast<std::int16_t>(equal_in(key));
      if (settings.reference) {
        const std::int64_t position = kJoinCentre + offset_in(key);
        match.record = static_cast<std::uint32_t>(settings.reference->record_at(position));
        match.start = position - settings.reference->start_of(match.record);
      } else {
        match.start = stretch.first + i * settings.step + offset_in(key);
      }
    }
  }
}

}  // namespace dnaperiod::profile
