// Builds the tables of a Poisson distribution, over every outcome whose probability a
// double can hold.

#include "runtime-cpu/libraries/curand/PoissonTable.h"

#include "curand.h"
#include "runtime-cpu/libraries/Refusal.h"
#include "runtime-cpu/support/Lifetime.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cucc::random {

constexpr double kMaxMean = 400000, kMinMeanAsNormal = 2000;

static std::vector<double> probabilities(double mean, unsigned &firstOutcome) {
  std::vector<double> all;
  for (unsigned outcome = 0;; ++outcome) {
    int sign = 0;
    const double probability =
        std::exp(outcome * std::log(mean) - mean - lgamma_r(outcome + 1, &sign));
    if (probability > 0)
      all.push_back(probability);
    else if (all.empty())
      ++firstOutcome;
    else
      return all;
  }
}

/// Builds Marsaglia's square histogram (an alias table). In repeated sweeps from left to right,
/// each column that is below the average height is topped up from the last column that is above it.
static void fillColumns(PoissonTable &table, std::vector<double> shares) {
  for (unsigned i = 0; i < shares.size(); ++i)
    table.columns.push_back({1, table.firstOutcome + i, table.firstOutcome + i});
  const double level = 1.0 / shares.size();
  size_t donor = shares.size() - 1;
  for (bool hasFilled = true; hasFilled;) {
    hasFilled = false;
    for (size_t i = 0; i < shares.size(); ++i) {
      while (donor > 0 && shares[donor] <= level)
        --donor;
      if (shares[i] >= level || shares[donor] <= level)
        continue;
      table.columns[i].limit = i * level + shares[i];
      table.columns[i].other = table.columns[donor].own;
      shares[donor] -= level - shares[i];
      shares[i] = level;
      hasFilled = true;
    }
  }
}

std::shared_ptr<const PoissonTable> PoissonTable::of(double mean) {
  library::require(mean > 0 && mean <= kMaxMean, CURAND_STATUS_OUT_OF_RANGE,
                   "lambda must be above 0, and at most 400,000");
  auto &latest = runtime::PerThread<std::shared_ptr<const PoissonTable>>::get();
  if (!latest || latest->view.mean != mean) {
    auto table = std::make_shared<PoissonTable>();
    const std::vector<double> shares = probabilities(mean, table->firstOutcome);
    std::partial_sum(shares.begin(), shares.end(), std::back_inserter(table->cumulative));
    if (mean < kMinMeanAsNormal)
      fillColumns(*table, shares);
    table->view = {mean, std::sqrt(mean), unsigned(table->columns.size()), table->columns.data()};
    latest = std::move(table);
  }
  return latest;
}

unsigned PoissonTable::quantile(double uniform) const {
  // Rounding may leave the total below 1.
  return firstOutcome +
         (std::ranges::lower_bound(cumulative, std::min(uniform, cumulative.back())) -
          cumulative.begin());
}

} // namespace cucc::random
