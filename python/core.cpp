// dnaperiod._core: the C libraries for Python. dnaperiod/__init__.py is what users call.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dnaperiod_io.h"
#include "io/numbers.hpp"
#include "sequence/error.hpp"

namespace nb = nanobind;

namespace {

using Clock = std::chrono::steady_clock;

nb::object text_of(const char* bytes) {
  return nb::steal(
      PyUnicode_DecodeUTF8(bytes, static_cast<Py_ssize_t>(std::strlen(bytes)), "surrogateescape"));
}

/// An options struct, with the values of a dictionary. Python's side has checked their types.
template <typename Options>
class Filled {
 public:
  Filled(void (*initialise)(Options*, std::size_t), nb::dict given) : given_(std::move(given)) {
    initialise(&options, sizeof options);
  }

  template <typename Value>
  Filled& set(const char* name, Value Options::*member) {
    if (given_.contains(name)) options.*member = nb::cast<Value>(given_[name]);
    return *this;
  }

  Options options{};

 private:
  nb::dict given_;
};

#define FIELD(name) set(#name, &decltype(filled.options)::name)

std::vector<const char*> pointers_to(const std::vector<nb::bytes>& texts) {
  std::vector<const char*> pointers;
  pointers.reserve(texts.size());
  for (const nb::bytes& text : texts) pointers.push_back(text.c_str());
  return pointers;
}

using MaybeText = std::optional<std::string>;

const char* text_or_null(const MaybeText& text) { return text ? text->c_str() : nullptr; }

/// Whether it is a str that cannot be the name of a file.
bool is_plain_text(nb::handle item) {
  if (PyUnicode_CheckExact(item.ptr()) == 0) return false;
  const auto lacks = [&](char sign) {
    return PyUnicode_FindChar(item.ptr(), sign, 0, PY_SSIZE_T_MAX, 1) < 0;
  };
  return lacks('.') && lacks('/');
}

struct Input {
  std::unique_ptr<dnaperiod_input, decltype(&dnaperiod_input_free)> handle{nullptr, dnaperiod_input_free};
  nb::object letters;  ///< what it points into
};

const dnaperiod_input* handle_of(const Input* input) {
  return input == nullptr ? nullptr : input->handle.get();
}

/// Each column is its name, its values and, for integers that can be missing, where they are. Numbers are not
/// copied.
nb::tuple columns_of(dnaperiod_table* table) {
  const nb::capsule owner(
      table, [](void* old) noexcept { dnaperiod_table_free(static_cast<dnaperiod_table*>(old)); });
  const std::size_t rows = dnaperiod_table_rows(table);
  const auto array = [&]<typename Value>(const Value* values) {
    static Value none{};
    return nb::cast(nb::ndarray<nb::numpy, Value, nb::ndim<1>>(rows == 0 ? &none : const_cast<Value*>(values),
                                                               {rows}, owner));
  };
  nb::list columns;
  for (std::size_t i = 0; const dnaperiod_column* column = dnaperiod_table_column(table, i); ++i) {
    if (column->type == DNAPERIOD_INTEGER) {
      columns.append(nb::make_tuple(
          column->name, array(column->integers),
          column->may_be_missing != 0 ? array(reinterpret_cast<const bool*>(column->missing)) : nb::none()));
    } else if (column->type == DNAPERIOD_REAL) {
      columns.append(nb::make_tuple(column->name, array(column->reals), nb::none()));
    } else {
      nb::list texts;
      nb::object last;
      for (std::size_t row = 0; row < rows; ++row) {
        if (row == 0 || column->missing[row] != column->missing[row - 1] ||
            std::strcmp(column->texts[row], column->texts[row - 1]) != 0)
          last = column->missing[row] != 0 ? nb::none() : text_of(column->texts[row]);
        texts.append(last);
      }
      columns.append(nb::make_tuple(column->name, texts, nb::none()));
    }
  }
  return nb::make_tuple(columns, text_of(dnaperiod_table_warnings(table)));
}

/// A context for one call of a Python function.
class Context {
 public:
  explicit Context(const nb::dict& given) {
    if (!context_) throw std::bad_alloc();
    Filled filled(dnaperiod_options_init, given);
    filled.FIELD(backend)
        .FIELD(threads)
        .FIELD(method)
        .FIELD(min_period)
        .FIELD(max_period)
        .FIELD(min_identity)
        .FIELD(window)
        .FIELD(step);
    call([&] { return dnaperiod_set_options(context_.get(), &filled.options); });
    dnaperiod_set_progress(context_.get(), is_interrupted, this);
  }

  /// `letters_of` gives a str, bytes or a memoryview. A call for each of many short reads would take a tenth
  /// of their time.
  Input from_memory(const nb::list& items, const nb::callable& letters_of,
                    const std::vector<nb::bytes>& names) {
    nb::list sequences;
    std::vector<const char*> starts;
    std::vector<std::size_t> lengths;
    for (const nb::handle item : items) {
      const nb::object one = is_plain_text(item) ? nb::borrow(item) : letters_of(item);
      sequences.append(one);
      Py_ssize_t length = 0;
      if (PyUnicode_Check(one.ptr()) != 0) {
        starts.push_back(PyUnicode_AsUTF8AndSize(one.ptr(), &length));
        if (starts.back() == nullptr) throw nb::python_error();
      } else if (PyMemoryView_Check(one.ptr()) != 0) {
        starts.push_back(static_cast<const char*>(PyMemoryView_GET_BUFFER(one.ptr())->buf));
        length = PyMemoryView_GET_BUFFER(one.ptr())->len;
      } else {
        const auto bytes = nb::cast<nb::bytes>(one);
        starts.push_back(bytes.c_str());
        length = static_cast<Py_ssize_t>(bytes.size());
      }
      lengths.push_back(length);
    }
    const std::vector<const char*> texts = pointers_to(names);
    return made(sequences, [&](dnaperiod_input** input) {
      return dnaperiod_input_from_memory(context_.get(), starts.data(), lengths.data(),
                                         texts.empty() ? nullptr : texts.data(), starts.size(), input);
    });
  }

  Input from_files(const std::vector<nb::bytes>& paths, const std::vector<nb::bytes>& regions,
                   const std::vector<nb::bytes>& beds, const std::optional<nb::bytes>& reference,
                   bool with_filename) {
    const std::array lists{pointers_to(paths), pointers_to(regions), pointers_to(beds)};
    const dnaperiod_file_options options{sizeof options,
                                         lists[1].data(),
                                         regions.size(),
                                         lists[2].data(),
                                         beds.size(),
                                         reference ? reference->c_str() : nullptr,
                                         std::uint64_t{with_filename}};
    return made(nb::none(), [&](dnaperiod_input** input) {
      return dnaperiod_input_from_files(context_.get(), lists[0].data(), paths.size(), &options, input);
    });
  }

  template <auto kCommand>
  nb::tuple plain(const Input& input) {
    return table(kCommand, input.handle.get());
  }

  template <auto kCommand>
  nb::tuple arrays(const Input& input, const nb::dict& given, const Input* library) {
    Filled filled(dnaperiod_array_options_init, given);
    filled.FIELD(min_period)
        .FIELD(max_period)
        .FIELD(min_length)
        .FIELD(min_copies)
        .FIELD(min_identity)
        .FIELD(min_score);
    filled.FIELD(no_consensus).FIELD(min_monomer).options.library = handle_of(library);
    return table(kCommand, input.handle.get(), &filled.options);
  }

  nb::tuple profile(const Input& input, const nb::dict& given, const Input* against) {
    Filled filled(dnaperiod_profile_options_init, given);
    filled.FIELD(window)
        .FIELD(step)
        .FIELD(min_period)
        .FIELD(max_period)
        .FIELD(both_strands)
        .FIELD(top)
        .FIELD(quantiles);
    filled.options.against = handle_of(against);
    return table(dnaperiod_profile, input.handle.get(), &filled.options);
  }

  nb::tuple spectrum(const Input& input, const std::vector<nb::bytes>& signals, const MaybeText& range,
                     const MaybeText& lags, bool full, bool pool) {
    const std::vector<const char*> texts = pointers_to(signals);
    const dnaperiod_spectrum_options options{sizeof options,      texts.data(),       texts.size(),
                                             text_or_null(range), text_or_null(lags), std::uint64_t{full},
                                             std::uint64_t{pool}};
    return table(dnaperiod_spectrum, input.handle.get(), &options);
  }

  nb::tuple series(const nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>& values,
                   const nb::dict& given) {
    const dnaperiod_series_options options = series_options(given);
    return table(dnaperiod_series, values.data(), values.size(), &options);
  }

  nb::tuple series_of_files(const Input& input, const MaybeText& column, const nb::dict& given) {
    const dnaperiod_series_options options = series_options(given);
    return table(dnaperiod_series_of_files, input.handle.get(), text_or_null(column), &options);
  }

  nb::tuple loci(const Input& input, const nb::dict& given, bool gives_alleles) {
    Filled filled(dnaperiod_loci_options_init, given);
    filled.FIELD(max_period);
    dnaperiod_table* reads = nullptr;
    dnaperiod_table* alleles = nullptr;
    call([&] {
      return dnaperiod_loci(context_.get(), input.handle.get(), &filled.options, &reads,
                            gives_alleles ? &alleles : nullptr);
    });
    if (gives_alleles) dnaperiod_table_free(reads);
    return columns_of(gives_alleles ? alleles : reads);
  }

 private:
  static dnaperiod_series_options series_options(const nb::dict& given) {
    Filled filled(dnaperiod_series_options_init, given);
    return filled.FIELD(window).FIELD(top).FIELD(quantiles).options;
  }

  /// Python runs its signal handlers only with the GIL, which another thread may be slow to give up.
  static int is_interrupted(double /*share*/, void* data) {
    constexpr std::chrono::milliseconds kPause(100);
    Clock::time_point& checked = static_cast<Context*>(data)->checked_;
    if (Clock::now() < checked + kPause) return 0;
    const nb::gil_scoped_acquire gil;
    checked = Clock::now();
    return PyErr_CheckSignals();
  }

  template <typename Call>
  void call(const Call& act) {
    dnaperiod_status status = DNAPERIOD_OK;
    int code = 0;
    {
      const nb::gil_scoped_release others_run;
      status = act();
      code = errno;
    }
    if (status != DNAPERIOD_OK) raise(status, code);
  }

  [[noreturn]] void raise(dnaperiod_status status, int code) const {
    if (status == DNAPERIOD_CANCELLED) throw nb::python_error();  // a signal handler has raised it
    const nb::object message = text_of(dnaperiod_message(context_.get()));
    if (status == DNAPERIOD_NO_FILE) {
      PyErr_SetObject(PyExc_OSError, nb::make_tuple(code, message).ptr());
    } else if (status == DNAPERIOD_NO_MEMORY) {
      PyErr_NoMemory();
    } else {
      PyErr_SetObject(
          status == DNAPERIOD_NO_GPU || status == DNAPERIOD_FAILED ? PyExc_OSError : PyExc_ValueError,
          message.ptr());
    }
    throw nb::python_error();
  }

  template <typename Make>
  Input made(nb::object letters, const Make& make) {
    dnaperiod_input* input = nullptr;
    call([&] { return make(&input); });
    return {{input, dnaperiod_input_free}, std::move(letters)};
  }

  template <typename Command, typename... Arguments>
  nb::tuple table(Command command, Arguments... arguments) {
    dnaperiod_table* result = nullptr;
    call([&] { return command(context_.get(), arguments..., &result); });
    return columns_of(result);
  }

  std::unique_ptr<dnaperiod_context, decltype(&dnaperiod_context_free)> context_{dnaperiod_context_new(),
                                                                                 dnaperiod_context_free};
  Clock::time_point checked_ = Clock::now();
};

template <auto kParse>
auto parsed(const std::string& text) {
  try {
    return kParse(text);
  } catch (const dnaperiod::Error& error) {
    throw nb::value_error(error.what());
  }
}

}  // namespace

NB_MODULE(_core, module) {
  using namespace nb::literals;
  module.def("version", dnaperiod_version);
  module.def("parse_length", parsed<dnaperiod::parse_length>);
  module.def("parse_fraction", parsed<dnaperiod::parse_fraction>);
  module.def("parse_amount", parsed<dnaperiod::parse_amount>);
  nb::class_<Input>(module, "Input");  // NOLINT(bugprone-unused-raii): it stays in the module
  nb::class_<Context>(module, "Context")
      .def(nb::init<const nb::dict&>())
      .def("from_memory", &Context::from_memory)
      .def("from_files", &Context::from_files, "paths"_a, "regions"_a, "beds"_a, "reference"_a.none(),
           "with_filename"_a)
      .def("periods", &Context::plain<dnaperiod_periods>)
      .def("histogram", &Context::plain<dnaperiod_histogram>)
      .def("arrays", &Context::arrays<dnaperiod_arrays>, "input"_a, "given"_a, "library"_a.none())
      .def("monomers", &Context::arrays<dnaperiod_monomers>, "input"_a, "given"_a, "library"_a.none())
      .def("units", &Context::arrays<dnaperiod_units>, "input"_a, "given"_a, "library"_a.none())
      .def("profile", &Context::profile, "input"_a, "given"_a, "against"_a.none())
      .def("spectrum", &Context::spectrum, "input"_a, "signals"_a, "range"_a.none(), "lags"_a.none(),
           "full"_a, "pool"_a)
      .def("series", &Context::series)
      .def("series_of_files", &Context::series_of_files, "input"_a, "column"_a.none(), "given"_a)
      .def("loci", &Context::loci);
}
