// The command line of Tandem Repeats Finder 4.09.
#pragma once

#include <string>

namespace dnaperiod::trf {

struct Weights {
  int match = 0;
  int mismatch = 0;
  int indel = 0;
};

struct Parameters {
  Weights weights;
  int match_percent = 0;
  int indel_percent = 0;
  int min_score = 0;
  int max_period = 0;

  bool writes_data = false;
  bool writes_html = true;
  bool writes_mask = false;
  bool writes_flanks = false;
  bool keeps_redundant = false;
  bool is_ngs = false;

  /// The seven numbers.
  std::string joined(char separator) const {
    std::string text = std::to_string(weights.match);
    for (const int number :
         {weights.mismatch, weights.indel, match_percent, indel_percent, min_score, max_period})
      text += separator + std::to_string(number);
    return text;
  }
};

}  // namespace dnaperiod::trf
