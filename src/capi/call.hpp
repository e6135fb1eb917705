// What each call that gives a table sets up. It keeps nothing for the next, and so no thread either.
#pragma once

#include <memory>

#include "capi/context.hpp"
#include "capi/table.hpp"
#include "pipeline/input.hpp"
#include "pipeline/processors.hpp"

struct dnaperiod_input {
  std::unique_ptr<dnaperiod::Input> input;
  bool with_filename = false;
};

namespace dnaperiod::api {

class Call {
 public:
  /// `positions` is the size of the work, or 0 if there is no telling.
  Call(const dnaperiod_context& context, std::vector<std::string> inputs, bool with_filename,
       std::uint64_t positions)
      : context_(context),
        tables(std::move(inputs), with_filename),
        gpu(context.settings.backend, threads_for(context.settings, positions), tables.options().warn) {}

  Call(const dnaperiod_context& context, const dnaperiod_input* input)
      : Call(context, checked(input).paths(), input != nullptr && input->with_filename,
             checked(input).expected_positions()) {
    input_ = &checked(input);
  }

  /// `is_windowed` applies the context's windows.
  void run(Feature& feature, bool is_windowed = false, bool joins_overlaps = false) {
    const RegionLayout& layout = context_.settings.layout;
    input_->run(
        feature, gpu,
        {is_windowed ? layout.window : 0, is_windowed ? layout.step : 0, joins_overlaps,
         tables.options().warn, [this](double share, const Progress& /*done*/) { context_.report(share); }});
    static_cast<void>(gpu.description());  // throws if a GPU was demanded in vain
  }

 private:
  static const Input& checked(const dnaperiod_input* input) {
    require(input != nullptr, "input is null");
    return *input->input;
  }

  /// So little work is done before a second thread has started.
  static unsigned threads_for(const Settings& settings, std::uint64_t positions) {
    constexpr std::uint64_t kLittle = 4096;
    if (positions != 0 && positions <= kLittle) return 1;
    return settings.threads == 0 ? usable_processors() : settings.threads;
  }

  const dnaperiod_context& context_;
  const Input* input_ = nullptr;

 public:
  TableMaker tables;
  GpuPolicy gpu;
};

}  // namespace dnaperiod::api
