// Inputs in memory, and the reading of tables.
#include <string_view>

#include "capi/call.hpp"
#include "capi/memory_source.hpp"

namespace dnaperiod::api {
namespace {

class MemoryInput final : public Input {
 public:
  MemoryInput(std::span<const char* const> sequences, std::span<const std::size_t> lengths,
              const char* const* names)
      : sequences_(sequences.begin(), sequences.end()),
        lengths_(lengths.begin(), lengths.end()),
        names_(sequences.size()) {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      names_[i] = names != nullptr && names[i] != nullptr ? names[i] : std::to_string(i + 1);
      require(names_[i].find_first_of("\t\n") == std::string::npos, "a name has a tab or a line end");
    }
    positions_ = source().expected_positions() + names_.size();
  }

  std::vector<std::string> paths() const override { return {"sequences"}; }
  std::uint64_t expected_positions() const override { return positions_; }
  std::unique_ptr<SequenceSource> open_first(unsigned /*threads*/,
                                             const WarningHandler& /*warn*/) const override {
    return std::make_unique<MemorySource>(sequences_, lengths_, names_);
  }

  Progress run(Feature& feature, GpuPolicy& gpu, const Reading& reading) const override {
    const auto report = [&](const Progress& done, const Progress& /*read*/) {
      reading.report(share(done.positions + done.records, std::max<std::uint64_t>(positions_, 1)), done);
    };
    Pipeline pipeline(
        {.layout = {{}, reading.window, reading.step}, .expected_positions = positions_, .report = report},
        gpu, feature);
    MemorySource records = source();
    pipeline.read(records);
    pipeline.finish();
    return pipeline.progress();
  }

 private:
  MemorySource source() const { return {sequences_, lengths_, names_}; }

  std::vector<const char*> sequences_;
  std::vector<std::size_t> lengths_;
  std::vector<std::string> names_;
  std::uint64_t positions_ = 0;
};

}  // namespace
}  // namespace dnaperiod::api

namespace api = dnaperiod::api;

dnaperiod_status dnaperiod_input_from_memory(dnaperiod_context* context, const char* const* sequences,
                                             const size_t* lengths, const char* const* names, size_t count,
                                             dnaperiod_input** input) {
  return api::attempt(context, input, [&] {
    api::require(count == 0 || (sequences != nullptr && lengths != nullptr), "sequences or lengths is null");
    auto made = std::make_unique<dnaperiod_input>();
    made->input =
        std::make_unique<api::MemoryInput>(std::span(sequences, count), std::span(lengths, count), names);
    return made;
  });
}

void dnaperiod_input_free(dnaperiod_input* input) { delete input; }

size_t dnaperiod_table_rows(const dnaperiod_table* table) { return table == nullptr ? 0 : table->rows; }

const dnaperiod_column* dnaperiod_table_column(const dnaperiod_table* table, size_t index) {
  return table != nullptr && index < table->columns.size() ? &table->columns[index].fields : nullptr;
}

const dnaperiod_column* dnaperiod_table_find(const dnaperiod_table* table, const char* name) {
  for (size_t i = 0; const dnaperiod_column* column = dnaperiod_table_column(table, i); ++i) {
    if (name != nullptr && std::string_view(name) == column->name) return column;
  }
  return nullptr;
}

const char* dnaperiod_table_warnings(const dnaperiod_table* table) {
  return table == nullptr ? "" : table->warnings.c_str();
}

void dnaperiod_table_free(dnaperiod_table* table) { delete table; }
