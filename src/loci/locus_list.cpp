#include "loci/locus_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "io/messages.hpp"

namespace dnaperiod::loci {
namespace {

/// What chr4, Chr4 and 4 share, and chrM and MT.
std::string plain_name(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (name.starts_with("chr")) name.erase(0, 3);
  return name == "mt" ? "m" : name;
}

void check(const Contig& contig, const std::string& label, const ReferenceFile* reference) {
  for (const Interval locus : contig.loci) {
    const auto refuse = [&](const std::string& cause) {
      throw Error(
          fmt::format("{}: the locus at {}:{} {}", label, printable(contig.name), locus.start + 1, cause));
    };
    if (locus.start >= contig.length) refuse(fmt::format("lies past the contig's end at {}", contig.length));
    if (locus.length() > kLongestLocus) refuse("is over 1,000,000 bases; give the ends of the repeat");
  }
  const auto length = reference != nullptr ? reference->length_of(contig.name) : contig.length;
  if (length == contig.length) return;
  throw Error(fmt::format("{}: {} is not its reference: {} has {} bases there, and {} here", label,
                          reference->label(), excerpt(contig.name), length.value_or(0), contig.length));
}

}  // namespace

std::vector<Contig> list_loci(RegionSelection selection, const IndexedAlignments& file,
                              const ReferenceFile* reference) {
  const std::vector<std::string> names = file.contigs();
  std::vector<Contig> contigs;
  for (int number = 0; number < std::ssize(names); ++number) {
    Contig contig{names[number], number, file.length_of(number), selection.visit(names[number])};
    if (contig.loci.empty()) continue;
    for (Interval& locus : contig.loci) locus.end = std::max(locus.start, std::min(locus.end, contig.length));
    std::ranges::sort(contig.loci, {}, [](Interval locus) { return std::pair(locus.start, locus.end); });
    contig.loci.erase(std::unique(contig.loci.begin(), contig.loci.end()), contig.loci.end());
    contigs.push_back(std::move(contig));
  }
  if (const std::vector<std::string> unknown = selection.unknown_names(); !unknown.empty()) {
    const auto near = std::ranges::find(names, plain_name(unknown.front()), plain_name);
    throw Error(fmt::format("{}: no contig is named {}{}", file.label(), excerpt(unknown.front()),
                            near == names.end() ? "" : "; its header has " + excerpt(*near)));
  }
  for (const Contig& contig : contigs) check(contig, file.label(), reference);
  return contigs;
}

}  // namespace dnaperiod::loci
