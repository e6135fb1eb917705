#include "loci/alleles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace dnaperiod::loci {
namespace {

/// In order of length.
using Reads = std::vector<const ReadRow*>;

/// Two alleles are so many times as far apart as their reads are from them. One bell curve, halved,
/// gives 2.9.
constexpr double kLeastSeparation = 4.5;
/// The rarer of two close alleles has one in so many reads. An expansion is often read less, so two reads
/// will do for an allele that differs by so many bases, and by a quarter.
constexpr std::size_t kRarest = 5;
constexpr std::uint64_t kFarBases = 15;

std::uint64_t median(std::span<const ReadRow* const> reads) { return reads[(reads.size() - 1) / 2]->length; }

/// Errors grow about as the root of a length.
double scaled(std::uint64_t length) { return std::sqrt(static_cast<double>(length)); }

std::optional<std::string> commonest_motif(const Reads& reads) {
  std::map<std::string, int> counts;
  for (const ReadRow* read : reads) {
    if (read->motif) ++counts[*read->motif];
  }
  if (counts.empty()) return std::nullopt;
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

/// If most reads have a tag, and there are two. The others go to the nearer allele.
std::vector<Reads> by_haplotype(const Reads& reads) {
  std::vector<Reads> groups(2);
  for (const ReadRow* read : reads) {
    if (read->haplotype == 1 || read->haplotype == 2) groups[read->haplotype - 1].push_back(read);
  }
  if (groups[0].empty() || groups[1].empty() || 2 * (groups[0].size() + groups[1].size()) < reads.size())
    return {};
  const std::array centres{scaled(median(groups[0])), scaled(median(groups[1]))};
  for (const ReadRow* read : reads) {
    const double own = scaled(read->length);
    if (read->haplotype != 1 && read->haplotype != 2)
      groups[std::abs(own - centres[1]) < std::abs(own - centres[0]) ? 1 : 0].push_back(read);
  }
  for (Reads& group : groups) std::ranges::stable_sort(group, {}, &ReadRow::length);
  return groups;
}

/// The cut that leaves the reads closest to their medians, of those that give two clear alleles.
std::vector<Reads> by_length(const Reads& reads) {
  std::vector<double> sums{0};
  for (const ReadRow* read : reads) sums.push_back(sums.back() + scaled(read->length));
  const auto spread = [&](std::size_t from, std::size_t to) {
    const std::size_t half = (to - from) / 2;
    return sums[to] - sums[to - half] - (sums[from + half] - sums[from]);
  };
  const std::size_t count = reads.size();
  std::size_t best = 0;
  double least = spread(0, count);
  for (std::size_t cut = 2; cut + 2 <= count; ++cut) {
    const std::uint64_t low = median(std::span(reads).first(cut));
    const std::uint64_t high = median(std::span(reads).subspan(cut));
    const double total = spread(0, cut) + spread(cut, count);
    const std::uint64_t period = std::min(reads[cut / 2]->period.value_or(1), kFarBases);
    const bool is_far = high - low >= std::max(kFarBases, low / 4) &&
                        reads[cut]->length - reads[cut - 1]->length >= kFarBases / 2;
    const bool is_common = kRarest * std::min(cut, count - cut) >= count &&
                           high - low >= std::max<std::uint64_t>(2, period - period / 3);
    if (total >= least || (!is_far && !is_common) ||
        scaled(high) - scaled(low) < kLeastSeparation * total / static_cast<double>(count))
      continue;
    best = cut;
    least = total;
  }
  if (best == 0) return {};
  const auto cut = reads.begin() + static_cast<std::ptrdiff_t>(best);
  return {{reads.begin(), cut}, {cut, reads.end()}};
}

std::vector<Reads> by_motif(const Reads& reads) {
  const std::optional<std::string> first = commonest_motif(reads);
  std::vector<Reads> groups(2);
  for (const ReadRow* read : reads) groups[read->motif && read->motif != first ? 1 : 0].push_back(read);
  const auto of_second =
      static_cast<std::size_t>(std::ranges::count(groups[1], commonest_motif(groups[1]), &ReadRow::motif));
  return of_second >= 2 && kRarest * of_second >= reads.size() ? groups : std::vector<Reads>();
}

}  // namespace

std::vector<AlleleRow> alleles_of(std::span<const ReadRow> reads) {
  AlleleRow shared;
  Reads spanning;
  for (const ReadRow& read : reads) {
    if (read.spanning != 0) {
      spanning.push_back(&read);
    } else {
      ++shared.partial_reads;
      shared.longest_partial = std::max(shared.longest_partial.value_or(0), read.length);
    }
  }
  if (spanning.empty()) return {shared};
  std::ranges::stable_sort(spanning, {}, &ReadRow::length);
  std::vector<Reads> groups = by_haplotype(spanning);
  const bool is_phased = !groups.empty();
  if (groups.empty()) groups = by_length(spanning);
  if (groups.empty()) groups = by_motif(spanning);
  if (groups.empty()) groups = {spanning};
  std::vector<AlleleRow> rows;
  rows.reserve(groups.size());
  for (const Reads& group : groups) {
    rows.push_back({0, median(group), group.front()->length, group.back()->length, commonest_motif(group),
                    group.size(), is_phased ? std::optional(rows.size() + 1) : std::nullopt,
                    shared.partial_reads, shared.longest_partial});
  }
  std::ranges::stable_sort(rows, {}, &AlleleRow::length);
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].allele = i + 1;
  return rows;
}

}  // namespace dnaperiod::loci
