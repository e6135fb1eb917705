#include "io/read/text/unsupported_formats.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "io/read/text/text_input.hpp"
#include "io/words.hpp"

namespace dnaperiod {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view advice;
  std::size_t offset = 0;
};

constexpr auto kZstd = "this is zstd data; unpack it with 'zstd -dc'"sv;
constexpr auto kUtf16 = "this is UTF-16 text; convert it with 'iconv -f UTF-16 -t UTF-8'"sv;
constexpr auto kTar = "this is a tar archive; unpack it with 'tar -xf'"sv;
constexpr auto kTwoBit = "this is a 2bit file; convert it with 'twoBitToFa'"sv;
constexpr auto kSam = "this is SAM; convert it with 'samtools fasta'"sv;
constexpr auto kCram = "this is CRAM that is damaged or was compressed again; unpack it with 'gzip -dc'"sv;
constexpr auto kGfa = "this is GFA; convert it with 'gfatools gfa2fa'"sv;
constexpr auto kHtml = "this is an HTML page, perhaps from a failed download; download the file itself"sv;

constexpr std::array kContainers = {
    Signature{"BZh", "this is bzip2 data; unpack it with 'bzip2 -dc'"},
    Signature{"\xfd\x37zXZ", "this is xz data; unpack it with 'xz -dc'"},
    Signature{"\x28\xb5\x2f\xfd", kZstd},
    Signature{"\x50\x2a\x4d\x18", kZstd},
    Signature{"\x1f\x8b", "this is gzip data that was compressed again; unpack it once with 'gzip -dc'"},
    Signature{"PK\3\4",
              "this is a zip archive, or a spreadsheet; unpack it with 'unzip', or save it as text"},
    Signature{"7z\xbc\xaf", "this is a 7z archive; unpack it with '7z x'"},
    Signature{"ustar\0"sv, kTar, 257},
    Signature{"ustar  \0"sv, kTar, 257},
    Signature{"\xff\xfe\0\0"sv, "this is UTF-32 text; convert it with 'iconv -f UTF-32 -t UTF-8'"},
    Signature{"\xff\xfe", kUtf16},
    Signature{"\xfe\xff", kUtf16},
};

constexpr std::array kDocuments = {
    Signature{"<!DOCTYPE", kHtml},
    Signature{"<!doctype", kHtml},
    Signature{"<html", kHtml},
    Signature{"<HTML", kHtml},
    Signature{"<?xml",
              "this is an XML or HTML page, perhaps from a failed download; download the file itself"},
    Signature{"{\\rtf", "this is an RTF document; save it as plain text"},
    Signature{"version https://git-lfs", "this is a Git LFS pointer; fetch the file with 'git lfs pull'"},
};

constexpr std::array kSequenceFormats = {
    Signature{"CRAM\2", kCram},
    Signature{"CRAM\3", kCram},
    Signature{"CRAM\4", kCram},
    Signature{"\x43\x27\x41\x1a", kTwoBit},
    Signature{"\x1a\x41\x27\x43", kTwoBit},
    Signature{"@HD\tVN:", kSam},
    Signature{"@SQ\tSN:", kSam},
    Signature{"@RG\tID:", kSam},
    Signature{"@PG\tID:", kSam},
    Signature{"H\tVN:", kGfa},
    Signature{"S\t", kGfa},
    Signature{"LOCUS  ", "this is a GenBank file; convert it to FASTA with 'any2fasta' or EMBOSS 'seqret'"},
    Signature{"ID   ", "this is an EMBL file; convert it to FASTA with 'any2fasta' or EMBOSS 'seqret'"},
    Signature{"##fileformat=VCF",
              "this is VCF, which holds no sequence; make some with 'bcftools consensus'"},
};

std::optional<std::string_view> match(std::span<const Signature> signatures, std::string_view head) {
  for (const Signature& signature : signatures) {
    if (head.substr(std::min(signature.offset, head.size())).starts_with(signature.bytes)) {
      return signature.advice;
    }
  }
  return std::nullopt;
}

std::string_view without_margin(std::string_view head) {
  head = head.substr(0, kHeadBytes);
  take_prefix(head, kByteOrderMark);
  return head.substr(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
}

/// A title, and under it only numbers. GenBank's numbered lines have letters too.
bool holds_qualities(std::string_view head) {
  if (!head.starts_with('>')) return false;
  head.remove_prefix(std::min(head.size(), head.find_first_of("\r\n")));
  const std::string_view body = head.substr(0, head.find('>'));
  return body.find_first_not_of("0123456789- \t\r\n") == std::string_view::npos &&
         std::ranges::count_if(body, is_digit) > 1;
}

/// PIR's titles, such as ">DL;name", may be FASTA's too. But a line of description comes before its sequence,
/// and a star after it.
bool is_pir(std::string_view head) {
  constexpr std::string_view kKinds = ">P1;>F1;>DL;>DC;>D1;>RL;>RC;>N1;>N3;>XX;";
  if (!head.starts_with('>') || head.find(';') != 3 ||
      kKinds.find(head.substr(0, 4)) == std::string_view::npos)
    return false;
  const std::string_view record = head.substr(0, head.find("\n>"));
  std::array<std::size_t, 3> lengths{};
  std::string_view rest = record;
  for (std::size_t& length : lengths) {
    length = std::min(rest.size(), rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), length + 1));
  }
  return lengths[1] < lengths[2] || record[record.find_last_not_of(" \r\n")] == '*';
}

}  // namespace

std::optional<std::string_view> unsupported_container(std::string_view head) {
  if (const auto advice = match(kContainers, head)) return advice;
  if (head.size() >= 4 && (head[0] == 0) != (head[1] == 0)) {
    if (head[1] == 0 && head[2] != 0 && head[3] == 0) {
      return "this is UTF-16 text; convert it with 'iconv -f UTF-16LE -t UTF-8'";
    }
    if (head[0] == 0 && head[2] == 0 && head[3] != 0) {
      return "this is UTF-16 text; convert it with 'iconv -f UTF-16BE -t UTF-8'";
    }
  }
  return match(kDocuments, without_margin(head));
}

std::optional<std::string_view> unsupported_sequence_format(std::string_view head) {
  if (const auto advice = unsupported_container(head)) return advice;
  if (holds_qualities(without_margin(head)))
    return "these are quality values, as in a .qual file; give the file of the sequence";
  if (is_pir(without_margin(head))) return "this is PIR; convert it to FASTA with EMBOSS 'seqret'";
  return match(kSequenceFormats, without_margin(head));
}

}  // namespace dnaperiod
