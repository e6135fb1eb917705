#include "tests/io/files.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/support/unpacked.hpp"

namespace dnaperiod::testing {
namespace {

void add_fragment(const Fragment& fragment, const std::string& letters, bool may_skip, Records& records) {
  if (fragment.opens) records.push_back({fragment.name, ""});
  std::string& record = records.at(records.size() - 1).letters;
  EXPECT_TRUE(may_skip ? fragment.position >= record.size() : fragment.position == record.size());
  EXPECT_LE(fragment.offset + fragment.length, letters.size());
  record.resize(fragment.position, '?');
  record.append(letters, fragment.offset, fragment.length);
}

}  // namespace

Folder::Folder() {
  std::string pattern = ::testing::TempDir() + "dnaperiod-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  root_ = pattern;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string Folder::write(std::string_view bytes, const std::string& name) const {
  std::filesystem::remove(path(name));  // ext4 flushes a file that is truncated and written again
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

std::string Folder::read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<std::string> Folder::names() const {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(root_))
    found.push_back(entry.path().filename());
  std::sort(found.begin(), found.end());
  return found;
}

std::string gzip_member(std::string_view text) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  std::string member(libdeflate_gzip_compress_bound(compressor.get(), text.size()), '\0');
  member.resize(
      libdeflate_gzip_compress(compressor.get(), text.data(), text.size(), member.data(), member.size()));
  return member;
}

std::string bgzf_members(std::string_view text, std::size_t member_text_bytes) {
  using namespace std::string_literals;
  const std::string header = "\x1f\x8b\x08\x04\0\0\0\0\0\xff\6\0BC\2\0"s;
  std::string members;
  for (std::size_t offset = 0; offset < text.size(); offset += member_text_bytes) {
    const std::string body = gzip_member(text.substr(offset, member_text_bytes)).substr(10);
    const std::size_t stated = header.size() + 2 + body.size() - 1;
    members.append(header).append({static_cast<char>(stated), static_cast<char>(stated >> 8)}).append(body);
  }
  return members + header + "\x1b\0\3\0\0\0\0\0\0\0\0\0"s;
}

std::string random_letters(std::mt19937& random, std::size_t length, std::string_view alphabet) {
  std::string letters(length, ' ');
  for (char& letter : letters) letter = alphabet[random() % alphabet.size()];
  return letters;
}

std::string wrapped(std::string_view letters, std::size_t width, std::string_view line_end) {
  std::string text;
  for (std::size_t offset = 0; offset < letters.size(); offset += width) {
    text.append(letters.substr(offset, width)).append(line_end);
  }
  return text;
}

ReaderOptions options_of(unsigned threads, std::size_t block_bytes) {
  ReaderOptions options;
  options.threads = threads;
  options.block_bytes = block_bytes;
  return options;
}

Records read_records(const std::string& path, const ReaderOptions& options) {
  const auto source = open_sequences(path, options);
  Records records;
  bool open = false;
  while (const auto block = source->next()) {
    const std::string letters = unpacked(block->sequence);
    // Equal words show that non-bases, and bits past the end, are zero in every plane.
    const PackedSequence plain(letters);
    EXPECT_TRUE(std::ranges::equal(block->sequence.words(), plain.words()));
    for (const Fragment& fragment : block->fragments) {
      EXPECT_NE(fragment.opens, open);
      open = !fragment.closes;
      add_fragment(fragment, letters, options.wanted != nullptr, records);
    }
  }
  EXPECT_FALSE(open);
  EXPECT_EQ(source->next(), nullptr);
  EXPECT_TRUE(source->progress() == 1 || source->progress() < 0);
  return records;
}

}  // namespace dnaperiod::testing
