// Writes the benchmarks' input to standard output. The same arguments always give the same bytes.
//
//   bench_generate genome BASES     24 records with gaps, satellites, short repeats and lower case
//   bench_generate random BASES     one record of random DNA
//   bench_generate satellite BASES  one record that is all higher-order repeat
//   bench_generate reads BASES LENGTH   FASTQ; one read in ten is a noisy tandem repeat
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <exception>
#include <random>
#include <string>
#include <vector>

#include "io/numbers.hpp"
#include "io/write/output_file.hpp"
#include "pipeline/ordered_pool.hpp"
#include "pipeline/processors.hpp"
#include "sequence/error.hpp"

namespace dnaperiod {
namespace {

using Random = std::mt19937_64;

constexpr std::size_t kLine = 60;
constexpr std::size_t kChunk = kLine << 14;

std::string random_bases(Random& random, std::size_t length) {
  std::string letters(length, 'A');
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < length; ++i, bits >>= 2) {
    if (i % 32 == 0) bits = random();
    letters[i] = "ACGT"[bits % 4];
  }
  return letters;
}

/// Copies of `unit` from its position `phase` on, with one letter in about `spacing` drawn anew.
std::string repeat(Random& random, const std::string& unit, std::size_t phase, std::size_t length,
                   std::size_t spacing) {
  std::string letters = unit.substr(phase % unit.size());
  while (letters.size() < length) letters += unit;
  letters.resize(length);
  for (std::size_t i = random() % spacing; i < length; i += 1 + random() % (2 * spacing))
    letters[i] = "ACGT"[random() % 4];
  return letters;
}

/// Part of a record's array of 171-base monomers, which differ by a fifth within the higher-order unit.
std::string satellite(Random& random, std::size_t record, std::size_t start, std::size_t length) {
  Random of_record(record);
  const std::string monomer = random_bases(of_record, 171);
  return repeat(random, repeat(of_record, monomer, 0, 171 * (12 - record % 9), 7), start, length, 100);
}

std::string chromosome_part(Random& random, std::size_t record, std::size_t record_length, std::size_t start,
                            std::size_t length) {
  const std::size_t percent = 100 * start / record_length;
  if (percent == 40 || percent == 41) return satellite(random, record, start, length);
  std::string letters = random_bases(random, length);
  for (std::size_t at = 0; at < length; at += 1 + random() % 40'000) {
    const std::string tract =
        repeat(random, random_bases(random, 1 + random() % 40), 0, 20 + random() % 400, 30);
    std::copy_n(tract.begin(), std::min(tract.size(), length - at), letters.begin() + at);
  }
  for (std::size_t at = 0; at < length; at += random() % 1200) {
    for (const std::size_t end = std::min(length, at + random() % 1200); at < end; ++at) letters[at] |= ' ';
  }
  if (start == 0 || percent == 42)
    std::fill_n(letters.begin(), std::min<std::size_t>(length / 4, 50'000), 'N');
  return letters;
}

std::string wrapped(const std::string& letters) {
  std::string text;
  for (std::size_t at = 0; at < letters.size(); at += kLine) text.append(letters, at, kLine) += '\n';
  return text;
}

std::string reads(Random& random, std::size_t first, std::size_t count, std::size_t length) {
  std::string text;
  for (std::size_t read = first; read < first + count; ++read) {
    const std::string letters =
        read % 10 == 0 ? repeat(random, random_bases(random, 2 + random() % (1 + length / 6)), 0, length, 15)
                       : random_bases(random, length);
    std::string qualities = random_bases(random, length);
    for (char& quality : qualities) quality -= 20;
    text += fmt::format("@read{} run=1\n{}\n+\n{}\n", read, letters, qualities);
  }
  return text;
}

/// Makes chunks of text on all processors, each from a seed of its own, and writes them in order.
class Writer {
 public:
  void add(std::function<std::string(Random&)> make) {
    pool_.submit(
        [this, make = std::move(make), seed = ++chunks_]() -> Delivery {
          Random random(seed << 8);
          return [this, text = make(random)] { output_.write(text); };
        },
        0);
    pool_.deliver(64, 0);
  }

  void finish() {
    pool_.deliver_all();
    output_.commit();
  }

 private:
  OutputFile output_{"-"};
  std::uint64_t chunks_ = 0;
  OrderedPool pool_{usable_processors()};
};

void write_record(Writer& writer, const std::string& kind, std::size_t record, std::size_t record_length) {
  writer.add([=](Random&) { return fmt::format(">chr{}\n", record + 1); });
  for (std::size_t start = 0; start < record_length; start += kChunk) {
    writer.add([=, length = std::min(kChunk, record_length - start)](Random& random) {
      if (kind == "random") return wrapped(random_bases(random, length));
      if (kind == "satellite") return wrapped(satellite(random, record, start, length));
      return wrapped(chromosome_part(random, record, record_length, start, length));
    });
  }
}

void generate(const std::vector<std::string>& arguments) {
  const std::string& kind = arguments.at(0);
  const std::size_t bases = parse_length(arguments.at(1));
  Writer writer;
  if (kind == "genome") {
    // The longest record is about five times the shortest, as in a human genome. The weights add up to 420.
    for (std::size_t record = 0; record < 24; ++record)
      write_record(writer, kind, record, bases * (29 - record) / 420);
  } else if (kind == "reads") {
    const std::size_t length = std::max<std::size_t>(1, parse_length(arguments.at(2)));
    const std::size_t per_chunk = 1 + kChunk / length;
    for (std::size_t first = 0; first < bases / length; first += per_chunk) {
      const std::size_t count = std::min(per_chunk, bases / length - first);
      writer.add([=](Random& random) { return reads(random, first, count, length); });
    }
  } else if (kind == "random" || kind == "satellite") {
    write_record(writer, kind, 0, bases);
  } else {
    throw Error("unknown kind of input: " + kind);
  }
  writer.finish();
}

}  // namespace
}  // namespace dnaperiod

int main(int argc, char** argv) {
  try {
    dnaperiod::generate({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\nusage: bench_generate genome|random|satellite|reads BASES [READ_LENGTH]\n",
                 error.what());
    return 1;
  }
}
