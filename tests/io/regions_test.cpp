// Numbers, regions and BED files.
#include "io/read/regions.hpp"

#include "io/numbers.hpp"
#include "io/read/text/line_reader.hpp"
#include "tests/io/files.hpp"

namespace dnaperiod::testing {
namespace {

using ::testing::HasSubstr;
using Refusals = std::vector<std::pair<std::string, std::string>>;

TEST(Numbers, LengthsAreReadExactly) {
  for (const char* text : {"1500000", " 1,500,000 ", "1.5M", "1.5 Mbp", "1500k", "1,500kb", "1.5e6", "15E+5",
                           ".0015G", "+1500000.0", "1500000bp", "1.500m"}) {
    EXPECT_EQ(parse_length(text), 1'500'000) << text;
  }
  EXPECT_EQ(parse_length("0"), 0);
  EXPECT_EQ(parse_length("9223372036854775807"), kOpenEnd);
}

TEST(Numbers, DoubtfulLengthsAreRefused) {
  for (const auto& refusal : Refusals{{"", "not a number"},
                                      {"k", "not a number"},
                                      {"-5", "negative"},
                                      {"1.5", "not a whole number"},
                                      {"1.2345k", "not a whole number"},
                                      {"10x", "such as"},
                                      {"1e", "such as"},
                                      {"1 000", "such as"},
                                      {"10.000", "ambiguous"},
                                      {"1,5M", "comma"},
                                      {"0,500k", "comma"},
                                      {"9223372036854775808", "too large"},
                                      {"1e30", "too large"}}) {
    EXPECT_THAT(error_of([&] { parse_length(refusal.first); }), HasSubstr(refusal.second));
  }
}

TEST(Numbers, FractionsRunFromZeroToOne) {
  for (const char* text : {"0.07", ".07", "7%", " 7 % ", "7e-2"})
    EXPECT_EQ(parse_fraction(text), 0.07) << text;
  EXPECT_EQ(parse_fraction("100%"), 1);
  for (const char* text : {"", "%", "75", "101%", "-0.1", "0,75", "nan", "inf"}) {
    EXPECT_THAT(error_of([&] { parse_fraction(text); }), HasSubstr("from 0 to 1")) << text;
  }
}

TEST(Region, IsOneBasedAndInclusive) {
  for (const RegionRequest& expected : std::vector<RegionRequest>{{"chr1", "chr1", {}},
                                                                  {"chr1:5", "chr1", {4, kOpenEnd}},
                                                                  {"chr1:5-", "chr1", {4, kOpenEnd}},
                                                                  {"chr1:-5", "chr1", {0, 5}},
                                                                  {"chr1:5-5", "chr1", {4, 5}},
                                                                  {"chr1:1,001-2k", "chr1", {1000, 2000}},
                                                                  {"HLA:01:2-3", "HLA:01", {1, 3}},
                                                                  {"{a:0-9}", "a:0-9", {}},
                                                                  {"{a:1}:2-3", "a:1", {1, 3}},
                                                                  {"run:x-y", "run:x-y", {}}}) {
    const RegionRequest found = parse_region(expected.text);
    EXPECT_EQ(std::tie(found.text, found.name, found.interval),
              std::tie(expected.text, expected.name, expected.interval));
  }
}

TEST(Region, MustBeInOrder) {
  EXPECT_THAT(error_of([] { parse_region("chr1:0-5"); }), HasSubstr("count from 1"));
  EXPECT_THAT(error_of([] { parse_region("chr1:6-5"); }), HasSubstr("starts past its end"));
  EXPECT_THAT(error_of([] { parse_region(" "); }), HasSubstr("needs a record's name"));
}

IntervalsByName intervals_in(std::string_view bytes) {
  IntervalsByName intervals;
  read_bed(Folder().write(bytes), intervals);
  return intervals;
}

TEST(Bed, IsReadAsPeopleSaveIt) {
  const std::string clean = "b\t5\t100000\ntrack\t0\t0\nb\t2\t9\n";
  for (const std::string& bytes : std::vector<std::string>{
           clean,
           gzip_member(clean),
           bgzf_members(clean, 10),
           "\xef\xbb\xbf" + clean,
           "browser position b:1-9\ntrack name=x\n#chrom\n\n" + clean + "\t\t\n# end",
           "chrom\tstart\tend\r\nb\t5\t100000\tmy gene\t0\r\ntrack\t0\t0\r\nb\t2\t9",
           "b\t5E+00\t1.00000E+05\ntrack\t0E+00\t0\nb\t2\t9\n",
           "My regions\n\nchrom start end\n" + clean,
           " b  5 \t100000 x\rtrack 0 0\rb 2 9\r",
           "\"V1\"\t\"V2\"\t\"V3\"\n\"b\"\t5\t1e+05\n\"track\"\t0\t0\n\"b\"\t2.0\t9\n",
       }) {
    EXPECT_EQ(intervals_in(bytes), (IntervalsByName{{"b", {{5, 100000}, {2, 9}}}, {"track", {{0, 0}}}}))
        << bytes;
  }
}

TEST(Bed, FaultsNameTheLine) {
  for (const auto& refusal :
       Refusals{{"a\t1\t2\r\na\t9\t5\r\n", "input: line 2: the start 9 is past the end 5"},
                {"a\t-1\t5\n", "line 1: the start '-1' is negative"},
                {"a\tNA\tNA\n", "line 1: the start 'NA' is not a number"},
                {"a\t1\t2\na\tx\ty\n", "line 2: the start 'x' is not a number"},
                {"a\t1\t1.23E+08\n", "rounded by a spreadsheet"},
                {"a\t\t5\t9\n", "line 1: a BED line needs"},
                {"a:1-5\nb\t1\t2\n", "line 1: a BED line needs"},
                {"a\nb\t1\t2\n", "line 1: a BED line needs"},
                {"a,1,5\n", "line 1: this line has commas"},
                {"\xff\xfex", "UTF-16"},
                {gzip_member("a\t1\t2\n").substr(0, 20), "truncated"},
                {std::string(kLongestLine + 1, 'a'), "longer than 1 MiB"}}) {
    EXPECT_THAT(error_of([&] { intervals_in(refusal.first); }), HasSubstr(refusal.second));
  }
}

TEST(LineReader, JoinsLinesAcrossChunks) {
  const Folder folder;
  constexpr int kLines = 70'000;  // in three bytes each, so that some chunk ends between CR and LF
  LineReader lines(folder.write(wrapped(std::string(kLines, 'x'), 1, "\r\n")));
  int count = 0;
  for (; const auto line = lines.next(); ++count) ASSERT_EQ(*line, "x");
  EXPECT_EQ(count, kLines);
}

}  // namespace
}  // namespace dnaperiod::testing
