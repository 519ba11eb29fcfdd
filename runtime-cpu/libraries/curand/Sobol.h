// The direction vectors of Sobol's sequence.
#pragma once

#include "cucc/random/sobol.h"

namespace cucc::random {

constexpr unsigned kMaxDimensions = 20000;

template <class Word> using Directions = Word[8 * sizeof(Word)];

/// Joe and Kuo's direction vectors, for kMaxDimensions. They are zero beyond
/// kSobolDimensions.
template <class Word> Directions<Word> *directionVectors();

} // namespace cucc::random
