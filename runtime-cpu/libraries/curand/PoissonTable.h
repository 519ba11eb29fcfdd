// The tables from which the host API draws Poisson numbers.
#pragma once

#include "cucc/random/transforms.h"

#include <memory>
#include <vector>

namespace cucc::random {

struct PoissonTable {
  /// Returns the table for `mean`. Refuses a mean that is out of range.
  static std::shared_ptr<const PoissonTable> of(double mean);

  /// Returns the least outcome whose cumulative probability reaches `uniform`.
  unsigned quantile(double uniform) const;

  unsigned firstOutcome = 0;
  std::vector<double> cumulative;
  std::vector<curandDiscreteDistribution_st::Column> columns; ///< Empty for a large mean.
  curandDiscreteDistribution_st view;                         ///< Points into `columns`.
};

} // namespace cucc::random
