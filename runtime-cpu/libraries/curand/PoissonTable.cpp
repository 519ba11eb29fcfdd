// Builds the tables of a Poisson distribution, over every outcome whose probability a
// double can hold.

#include "runtime-cpu/libraries/curand/PoissonTable.h"

#include "curand.h"
#include "runtime-cpu/libraries/Status.h"
#include "runtime-cpu/support/Lifetime.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace cucc::random {

constexpr double kMostMean = 400000, kLeastMeanAsNormal = 2000;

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

/// Each column that is short is filled from the last that is too tall, in passes from left to
/// right.
static void fillColumns(PoissonTable &table, std::vector<double> shares) {
  for (unsigned i = 0; i < shares.size(); ++i)
    table.columns.push_back({1, table.firstOutcome + i, table.firstOutcome + i});
  const double level = 1.0 / shares.size();
  size_t donor = shares.size() - 1;
  for (bool hasFilled = true; std::exchange(hasFilled, false);)
    for (size_t i = 0; i < shares.size(); ++i) {
      while (donor > 0 && shares[donor] <= level)
        --donor;
      if (shares[i] >= level || shares[donor] <= level)
        continue;
      table.columns[i].limit = i * level + shares[i];
      table.columns[i].other = table.columns[donor].own;
      shares[donor] -= level - std::exchange(shares[i], level);
      hasFilled = true;
    }
}

std::shared_ptr<const PoissonTable> PoissonTable::of(double mean) {
  library::require(mean > 0 && mean <= kMostMean, CURAND_STATUS_OUT_OF_RANGE);
  auto &latest = runtime::PerThread<std::shared_ptr<const PoissonTable>>::get();
  if (!latest || latest->view.mean != mean) {
    auto table = std::make_shared<PoissonTable>();
    const std::vector<double> shares = probabilities(mean, table->firstOutcome);
    std::partial_sum(shares.begin(), shares.end(), std::back_inserter(table->cumulative));
    if (mean < kLeastMeanAsNormal)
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
