#include "units/monomers/layout.hpp"

#include <algorithm>
#include <utility>

namespace dnaperiod::units {

/// Turns an alignment, step by step, into ribbons.
class Layout::Weaver {
 public:
  explicit Weaver(Layout& layout)
      : text_(*layout.text_), columns_(layout.columns_), ribbons_(layout.ribbons_) {}

  /// Goes on to that place, which an alignment starts at.
  void go_to(arrays::Anchor start) {
    if (!ribbons_.empty())
      return edit(start.position - at_.position, arrays::wrapped(start.phase - at_.phase, columns_));
    const Position lead = is_loose_end(start.position) ? start.position : 0;
    open({start.position - lead, arrays::wrapped(start.phase - lead, columns_)});
    pair(lead);
  }

  void edit(Position inserted, Position deleted) {
    const Position paired = std::min(inserted, deleted);
    if (2 * (inserted - paired) > columns_) {
      close();
      return open({at_.position + inserted, (at_.phase + deleted) % columns_});
    }
    pair(paired);
    if (inserted > paired) insert(inserted - paired);
    // To skip most of a turn is to go back, and what then comes again is an insertion.
    if (2 * (deleted - paired) > columns_) {
      repeated_ += columns_ - (deleted - paired);
      at_.phase = (at_.phase + deleted - paired) % columns_;
    } else {
      for (Position i = paired; i < deleted; ++i) put(kGap, 0);
    }
  }

  void pair(Position bases) {
    for (; bases > 0; --bases) {
      const auto code = static_cast<Symbol>(text_[at_.position]);
      put(arrays::is_base(code) ? code : kNothing, 1);
    }
  }

  void finish() {
    if (ribbons_.empty()) return;
    if (const Position rest = std::ssize(text_) - at_.position; is_loose_end(rest)) pair(rest);
    close();
  }

 private:
  /// An alignment stops short of an edit near the array's end.
  bool is_loose_end(Position bases) const { return 4 * bases <= columns_; }

  void pad(Position size) {
    ribbons_.back().symbols.resize(size, kNothing);
    ribbons_.back().starts.resize(size, static_cast<std::uint32_t>(at_.position));
  }

  void open(arrays::Anchor start) {
    at_ = start;
    repeated_ = 0;
    ribbons_.emplace_back().filled.start = columns_ + start.phase;
    pad(columns_ + start.phase);
  }

  void close() {
    ribbons_.back().filled.end = std::ssize(ribbons_.back().symbols);
    pad(ribbons_.back().filled.end + columns_ + 1);
  }

  void insert(Position bases) {
    if (Symbol& last = ribbons_.back().symbols.back(); last != kNothing) last |= kInsertionAfter;
    at_.position += bases;
  }

  void put(Symbol symbol, Position bases) {
    if (++at_.phase == columns_) at_.phase = 0;
    if (repeated_ > 0) {
      --repeated_;
      return insert(bases);
    }
    ribbons_.back().symbols.push_back(symbol);
    ribbons_.back().starts.push_back(static_cast<std::uint32_t>(at_.position));
    at_.position += bases;
  }

  const Unit& text_;
  Position columns_;
  std::vector<Ribbon>& ribbons_;
  arrays::Anchor at_{};
  Position repeated_ = 0;  ///< columns to come that the ribbon has already
};

Layout::Layout(Unit text, const Unit& monomer, arrays::Aligner& aligner)
    : text_(std::make_unique<const Unit>(std::move(text))), columns_(std::ssize(monomer)) {
  arrays::Text cells;
  cells.assign(*text_, 1);
  const arrays::Strand strand(cells);
  arrays::Track track;
  track.assign(monomer);
  Weaver weaver(*this);
  Position covered = 0;
  for (Position from = 0; const auto anchor = track.index.find(strand, {from, cells.length()});) {
    const arrays::Fit fit =
        aligner.align(strand.within({covered, cells.length()}),
                      {arrays::rotated(monomer, anchor->phase), anchor->position}, arrays::kUnitGrades);
    from = anchor->position + 1;
    if (fit.gain < arrays::opening_cost(columns_) && 2 * fit.range.length() < cells.length()) continue;
    weaver.go_to({fit.range.start, (fit.phase + anchor->phase) % columns_});
    for (const arrays::Step step : fit.path) {
      weaver.edit(step.inserted, step.deleted);
      weaver.pair(step.matches);
    }
    covered = fit.range.end;
    from = std::max(from, covered);
  }
  weaver.finish();
}

void Layout::cut(Position phase, std::uint32_t run, std::vector<Copy>& copies) {
  for (Ribbon& ribbon : ribbons_) {
    for (Position start = phase; start < ribbon.filled.end; start += columns_) {
      if (2 * ribbon.filled.within({start, start + columns_}).length() < columns_) continue;
      const Copy copy{std::span(ribbon.symbols).subspan(start, columns_), &ribbon.starts[start], text_.get(),
                      run};
      if (copy.range().length() > 0) copies.push_back(copy);
    }
  }
}

std::vector<Position> Layout::end_columns() const {
  if (ribbons_.empty()) return {};
  return {ribbons_.front().filled.start % columns_, ribbons_.back().filled.end % columns_};
}

}  // namespace dnaperiod::units
