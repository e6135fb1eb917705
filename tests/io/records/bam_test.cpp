#include <htslib/sam.h>

#include "tests/io/files.hpp"

namespace dnaperiod::testing {
namespace {

using ::testing::HasSubstr;

/// Converts SAM to BAM with htslib.
std::string bam_of(const Folder& folder, const std::string& sam) {
  {
    using File = std::unique_ptr<htsFile, decltype(&hts_close)>;
    const File in(hts_open(folder.write("@SQ\tSN:c\tLN:99\n" + sam, "in.sam").c_str(), "r"), hts_close);
    const File out(hts_open(folder.path("out.bam").c_str(), "wb"), hts_close);
    const std::unique_ptr<sam_hdr_t, decltype(&sam_hdr_destroy)> header(sam_hdr_read(in.get()),
                                                                        sam_hdr_destroy);
    const std::unique_ptr<bam1_t, decltype(&bam_destroy1)> record(bam_init1(), bam_destroy1);
    EXPECT_EQ(sam_hdr_write(out.get(), header.get()), 0);
    while (sam_read1(in.get(), header.get(), record.get()) >= 0) {
      EXPECT_GE(sam_write1(out.get(), header.get(), record.get()), 0);
    }
  }
  return folder.read("out.bam");
}

constexpr const char* kAlignments =
    "plus\t0\tc\t1\t9\t5M\t*\t0\t0\tAACGR\t*\n"
    "plus\t256\tc\t9\t9\t5M\t*\t0\t0\tAACGR\t*\n"
    "minus\t16\tc\t1\t9\t5M\t*\t0\t0\tAACGN\t*\n"
    "minus\t2064\tc\t9\t9\t2M3H\t*\t0\t0\tAA\t*\n"
    "bare\t4\t*\t0\t0\t*\t*\t0\t0\t*\t*\n"
    "loose\t4\t*\t0\t0\t*\t*\t0\t0\tTTG\tIII\n";

TEST(Bam, GivesPrimaryRecordsAsSequenced) {
  const Folder folder;
  const std::string bam = bam_of(folder, kAlignments);
  const Records expected{{"plus", "AACGN"}, {"minus", "NCGTT"}, {"bare", ""}, {"loose", "TTG"}};
  EXPECT_EQ(read_records(folder.write(bam)), expected);
  EXPECT_EQ(read_records(folder.write(bam), options_of(3, 2)), expected);
  Pipe pipe(bam);
  pipe.end();
  EXPECT_EQ(read_records(pipe.path(), options_of(3, 7)), expected);
}

TEST(Bam, ACutAnywhereIsAnError) {
  const Folder folder;
  const std::string bam = bam_of(folder, kAlignments);
  // On threads, htslib 1.16 leaks a result after a cut member, so those get only the cut between members.
  for (std::size_t size = 2; size < bam.size(); ++size) {
    ASSERT_THAT(read_error(folder.write(bam.substr(0, size))), HasSubstr("truncated")) << size;
  }
  EXPECT_THAT(read_error(folder.write(bam.substr(0, bam.size() - kEndBlockBytes)), options_of(2, 10)),
              HasSubstr("end block is missing"));
}

}  // namespace
}  // namespace dnaperiod::testing
