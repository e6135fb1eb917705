#include "trf/files.hpp"

#include <fmt/format.h>

#include <utility>

#include "trf/html.hpp"
#include "trf/text.hpp"

namespace dnaperiod::trf {
namespace {

constexpr std::size_t kRowsOnPage = 120;

}  // namespace

Files::Files(std::string base, const Parameters& parameters)
    : base_(std::move(base)), parameters_(parameters) {
  const std::string stem = "./" + base_ + "." + parameters.joined('.');
  if (parameters.is_ngs) {
    data_.emplace("-");
  } else if (parameters.writes_data) {
    data_.emplace(stem + ".dat").write(credit());
  }
  if (parameters.writes_mask) mask_.emplace(stem + ".mask");
  if (parameters.writes_html) pages_.emplace(".", std::nullopt);
}

void Files::write(const Record& record, const std::vector<Repeat>& repeats) {
  ++records_;
  if (mask_) mask_->write(masked(record, repeats));
  if (data_) {
    if (!parameters_.is_ngs) {
      data_->write(
          fmt::format("\n\nSequence: {}\n\n\n\nParameters: {}\n\n\n", record.title, parameters_.joined(' ')));
    } else if (!repeats.empty()) {
      data_->write("@" + record.title + "\n");
    }
    for (const Repeat& repeat : repeats) data_->write(data_row(record, repeat, parameters_.is_ngs));
  }
  if (!parameters_.writes_html) return;
  if (records_ == 1) {
    first_.emplace(record, repeats);
    return;
  }
  if (const auto first = std::exchange(first_, std::nullopt)) write_pages(first->first, first->second, 1);
  write_pages(record, repeats, records_);
}

/// `number` is 0 for the only record.
void Files::write_pages(const Record& record, const std::vector<Repeat>& repeats, std::size_t number) {
  if (repeats.empty() && number != 0) return;
  const std::string stem =
      base_ + (number == 0 ? "." : fmt::format(".s{}.", number)) + parameters_.joined('.');
  const std::size_t pages = std::max<std::size_t>(1, ceil_div(repeats.size(), kRowsOnPage));
  for (std::size_t i = 0; i < pages; ++i) {
    const std::span rest = std::span(repeats).subspan(i * kRowsOnPage);
    const Page page{record, rest.first(std::min(rest.size(), kRowsOnPage)), stem, i + 1, pages};
    write_file(page.table_name(), table_html(page, parameters_));
    write_file(page.alignments_name(), alignments_html(page, parameters_));
    if (i == 0) summary_ += summary_line(page, number, repeats.size());
  }
}

void Files::write_file(const std::string& name, const std::string& text) {
  if (pages_) pages_->write(name, text);
}

void Files::commit() {
  if (first_) {
    write_pages(first_->first, first_->second, 0);
  } else {
    write_file(base_ + "." + parameters_.joined('.') + ".summary.html", summary_html(summary_));
  }
  if (mask_) mask_->finish();
  if (data_) data_->commit();
  if (mask_) mask_->commit();
  if (pages_) pages_->commit();
}

}  // namespace dnaperiod::trf
