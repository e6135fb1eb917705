#include "trf/run.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include "pipeline/ordered_pool.hpp"

namespace dnaperiod::trf {
namespace {

constexpr Position kBlockLength = 1 << 18;
/// What a record costs beyond its letters.
constexpr Position kRecordCost = 256;

struct Block {
  std::shared_ptr<const Record> record;
  Range range;
  std::vector<Repeat> repeats{};
};

/// Each letter takes a position, and all else is dropped.
void add_letters(std::string& letters, std::string_view text) {
  for (const char letter : text) {
    if (letter >= 'A') letters += static_cast<char>(letter & ~0x20);
  }
}

void for_each_record(SequenceSource& source, const std::function<void(std::shared_ptr<const Record>)>& take) {
  Record record;
  while (const auto block = source.next()) {
    for (const Fragment& fragment : block->fragments) {
      if (fragment.opens) record.title = fragment.title.empty() ? fragment.name : fragment.title;
      add_letters(record.letters, std::string_view(block->letters).substr(fragment.offset, fragment.length));
      if (!fragment.closes) continue;
      record.packed = PackedSequence(record.letters);
      take(std::make_shared<const Record>(std::exchange(record, {})));
    }
  }
}

}  // namespace

void find_repeats(SequenceSource& source, const Parameters& parameters, unsigned threads,
                  const std::function<void(const Record&, const std::vector<Repeat>&)>& take) {
  std::vector<Repeat> repeats;  // of the record in hand
  const auto deliver = [&](Block& block) {
    std::ranges::move(block.repeats, std::back_inserter(repeats));
    if (block.range.end < std::ssize(block.record->letters)) return;
    reduce(repeats, parameters.keeps_redundant);
    take(*block.record, std::exchange(repeats, {}));
  };
  run_in_order(threads, [&](const Submit& submit) {
    std::vector<Block> batch;
    Position load = 0;
    const auto submit_batch = [&] {
      load = 0;
      submit([&, blocks = std::make_shared<std::vector<Block>>(std::exchange(batch, {}))]() -> Delivery {
        for (Block& block : *blocks) block.repeats = search(*block.record, block.range, parameters);
        return [&deliver, blocks] { std::ranges::for_each(*blocks, deliver); };
      });
    };
    for_each_record(source, [&](const std::shared_ptr<const Record>& record) {
      const Position length = std::ssize(record->letters);
      for (Position start = 0; start == 0 || start < length; start += kBlockLength) {
        batch.push_back({record, {start, std::min(length, start + kBlockLength)}});
        load += batch.back().range.length() + kRecordCost;
        if (load >= kBlockLength) submit_batch();
      }
    });
    submit_batch();
  });
}

}  // namespace dnaperiod::trf
