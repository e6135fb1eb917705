#include "arrays/masked_copy.hpp"

#include <algorithm>
#include <span>

namespace dnaperiod {
namespace {

constexpr std::size_t kLineLength = 60;

char to_upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

void MaskedCopy::write_until(InputPlace settled) {
  for (; !blocks_.empty(); blocks_.pop_front(), next_fragment_ = 0) {
    const SequenceBlock& block = *blocks_.front();
    for (; next_fragment_ < block.fragments.size(); ++next_fragment_) {
      const Fragment& fragment = block.fragments[next_fragment_];
      if (settled < InputPlace{record_ + (fragment.opens ? 1 : 0), fragment.position + fragment.length})
        return;
      write_fragment(fragment, std::string_view(block.letters).substr(fragment.offset, fragment.length));
    }
  }
}

void MaskedCopy::write_fragment(const Fragment& fragment, std::string_view letters) {
  if (fragment.opens) {
    ++record_;
    masked_until_ = 0;
    file_->write(">" + fragment.title + "\n");
  }
  const std::uint64_t start = fragment.position;
  const std::uint64_t end = start + fragment.length;
  std::string cased(letters);
  for (char& letter : cased) letter = to_upper(letter);
  const auto mask_from = [&](std::uint64_t from) {
    for (char& letter : std::span(cased).subspan(from - start, std::clamp(masked_until_, from, end) - from))
      letter = is_hard_ ? 'N' : to_lower(letter);
  };
  mask_from(start);
  while (!ends_by_start_.empty() && ends_by_start_.begin()->first < InputPlace{record_, end}) {
    const auto array = ends_by_start_.extract(ends_by_start_.begin());
    masked_until_ = std::max(masked_until_, array.mapped());
    mask_from(array.key().position);
  }

  std::string lines;
  lines.reserve(cased.size() + cased.size() / kLineLength + 2);
  for (std::uint64_t position = start; position < end;) {
    const std::uint64_t count = std::min(end - position, kLineLength - position % kLineLength);
    lines.append(cased, position - start, count);
    position += count;
    if (position % kLineLength == 0) lines += '\n';
  }
  if (fragment.closes && end % kLineLength != 0) lines += '\n';
  file_->write(lines);
}

}  // namespace dnaperiod
