#include "io/messages.hpp"

#include <fmt/format.h>

#include <system_error>

namespace dnaperiod {

std::string printable(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || byte == 0x7f) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += letter;
    }
  }
  return result;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  if (text.size() <= kLongest) return "'" + printable(text) + "'";
  std::size_t cut = kLongest;
  while (cut > 0 && (text[cut] & 0xc0) == 0x80) --cut;  // not inside a UTF-8 character
  return "'" + printable(text.substr(0, cut)) + "...'";
}

std::string input_label(const std::string& path) {
  if (path == "-") return "standard input";
  return path.empty() ? "''" : printable(path);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string system_message(int code) { return std::generic_category().message(code); }

}  // namespace dnaperiod
