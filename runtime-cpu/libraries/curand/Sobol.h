// The direction vectors of Sobol's sequence.
#pragma once

#include "cucc/random/sobol.h"

namespace cucc::random {

constexpr unsigned kMaxDimensions = 20000;

template <class Word> using Directions = Word[8 * sizeof(Word)];

/// Returns Joe and Kuo's direction vectors. The table has kMaxDimensions entries, of which only the
/// first kSobolDimensions are filled in; the other entries are zero.
template <class Word> Directions<Word> *directionVectors();

} // namespace cucc::random
