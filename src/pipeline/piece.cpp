#include "pipeline/piece.hpp"

namespace dnaperiod {

void PieceBatch::add(const Piece& piece) {
  pieces_.push_back(piece);
  names_ += piece.name;
  first_slices_.push_back(slices_.size());
}

void PieceBatch::add_slice(const std::shared_ptr<const SequenceBlock>& block, std::size_t offset,
                           Interval interval) {
  slices_.push_back({block.get(), offset, interval});
  if (blocks_.empty() || blocks_.back() != block) blocks_.push_back(block);
}

void PieceBatch::seal() {
  first_slices_.push_back(slices_.size());
  std::string_view names = names_;
  for (Piece& piece : pieces_) {
    piece.name = names.substr(0, piece.name.size());
    names.remove_prefix(piece.name.size());
  }
}

void PieceBatch::drop_sequence() {
  slices_.clear();
  blocks_.clear();
}

void PieceBatch::copy(std::size_t piece, Interval wanted, std::span<Word> words) const {
  std::size_t copied = 0;
  visit(piece, wanted, [&](std::span<const Word> source, std::size_t from, std::size_t count) {
    copy_positions(source, from, count, words, copied);
    copied += count;
  });
}

std::span<const Word> PieceBatch::read(std::size_t piece, Interval wanted, std::vector<Word>& buffer) const {
  buffer.resize(words_for(wanted.length()));
  copy(piece, wanted, buffer);
  return buffer;
}

}  // namespace dnaperiod
