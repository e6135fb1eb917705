#include "units/names.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

namespace dnaperiod::units {
namespace {

struct Parts {
  std::string_view stem;
  std::string_view digits;  ///< or those of a hybrid, with its slash
  std::optional<std::uint64_t> number;

  explicit Parts(std::string_view name)
      : stem(name.substr(0, name.find_last_not_of("0123456789/") + 1)), digits(name.substr(stem.size())) {
    std::uint64_t value = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (fault == std::errc() && end == digits.data() + digits.size()) number = value;
  }

  bool comes_after(const Parts& other) const {
    return stem == other.stem && number && other.number && *number == *other.number + 1;
  }
  std::string after(const Parts& other) const {
    const bool is_implied = stem == other.stem && !digits.empty();
    return std::string(is_implied ? "" : stem) + std::string(digits);
  }
};

}  // namespace

std::vector<std::size_t> number_classes(const Model& model, ClassNumber first, const Labels& labels) {
  std::vector<std::size_t> numbers(model.classes.size());
  for (std::size_t i = 0; i < model.cycle; ++i) numbers[(first + i) % model.cycle] = i + 1;
  std::vector<std::size_t> counts(numbers.size());
  for (const Label& label : labels) {
    ++counts[label.head];
    ++counts[label.tail];
  }
  std::fill_n(counts.begin(), model.cycle, 0);
  // Classes that follow each other get numbers in a row.
  const auto is_waiting = [&](ClassNumber number) { return number != kNoClass && counts[number] > 0; };
  std::size_t latest = model.cycle;
  for (auto most = std::ranges::max_element(counts); *most > 0; most = std::ranges::max_element(counts)) {
    std::vector<ClassNumber> chain;
    for (auto number = static_cast<ClassNumber>(most - counts.begin()); is_waiting(number);
         number = model.previous.empty() ? kNoClass : model.previous[number]) {
      chain.push_back(number);
      counts[number] = 0;
    }
    for (; !chain.empty(); chain.pop_back()) numbers[chain.back()] = ++latest;
  }
  return numbers;
}

std::string hybrid_name(std::string_view head, std::string_view tail) {
  return std::string(head) + "/" + Parts(tail).after(Parts(head));
}

std::string variant_name(std::span<const std::string_view> classes) {
  std::string name;
  for (std::size_t first = 0, end = 1; first < classes.size(); first = end++) {
    while (end < classes.size() && Parts(classes[end]).comes_after(Parts(classes[end - 1]))) ++end;
    name +=
        first == 0 ? std::string(classes[0]) : "_" + Parts(classes[first]).after(Parts(classes[first - 1]));
    if (end - first > 1) (name += '-') += Parts(classes[end - 1]).digits;
  }
  return name;
}

}  // namespace dnaperiod::units
