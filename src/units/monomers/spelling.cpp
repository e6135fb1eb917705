#include "units/monomers/spelling.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "units/monomers/edit_distance.hpp"

namespace dnaperiod::units {

Spelling::Spelling(Copies copies, const Members& members, const Symbols& symbols) : symbols_(symbols) {
  const Members voters = voters_among(members);
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    starts_.push_back(static_cast<std::uint32_t>(codes_.size()));
    if (symbols[i] < kGap) codes_ += static_cast<char>(symbols[i]);
    if (symbols[i] < kInsertionAfter) continue;
    std::map<std::string_view, int> counts;
    for (const std::uint32_t voter : voters) {
      if (copies[voter].symbols[i] == symbols[i]) ++counts[copies[voter].bases(i, i + 1)];
    }
    const auto best = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    if (best != counts.end()) codes_ += best->first;
  }
  starts_.push_back(static_cast<std::uint32_t>(codes_.size()));
}

Spelling::Spelling(const Copy& copy)
    : symbols_(copy.symbols.begin(), copy.symbols.end()), codes_(copy.bases()) {
  for (std::size_t i = 0; i <= symbols_.size(); ++i) starts_.push_back(copy.starts[i] - copy.starts[0]);
}

arrays::Range Spelling::columns_of(const Copy& copy) {
  const auto is_absent = [&](Position i) {
    return copy.symbols[i] == kNothing && copy.starts[i] == copy.starts[i + 1];
  };
  arrays::Range columns{0, std::ssize(copy.symbols)};
  while (is_absent(columns.start)) ++columns.start;
  while (is_absent(columns.end - 1)) --columns.end;
  return columns;
}

std::string_view Spelling::part(arrays::Range columns) const {
  return std::string_view(codes_).substr(starts_[columns.start],
                                         starts_[columns.end] - starts_[columns.start]);
}

std::int64_t Spelling::edits(const Copy& copy, std::int64_t limit) const {
  return edit_distance(copy.bases(), part(columns_of(copy)), limit);
}

double Spelling::identity(const Copy& copy) const {
  return 1 - fraction(edits(copy), std::max(copy.bases().size(), part(columns_of(copy)).size()));
}

void Spelling::redraw(const Copy& copy) const {
  const arrays::Range columns = columns_of(copy);
  if (part(columns).empty()) return;
  const std::vector<std::uint32_t> positions = paired_positions(copy.bases(), part(columns));
  const std::uint32_t origin = copy.starts[0];
  for (Position i = columns.start; i < columns.end; ++i) {
    copy.starts[i + 1] = origin + positions[starts_[i + 1] - starts_[columns.start]];
    const std::string_view bases = copy.bases(i, i + 1);
    if (bases == part({i, i + 1})) {
      copy.symbols[i] = symbols_[i];
    } else if (bases.empty()) {
      copy.symbols[i] = kGap;
    } else {
      const auto code = static_cast<Symbol>(bases.front() + (bases.size() > 1 ? kInsertionAfter : 0));
      copy.symbols[i] = arrays::is_base(bases.front()) ? code : kNothing;
    }
  }
}

}  // namespace dnaperiod::units
