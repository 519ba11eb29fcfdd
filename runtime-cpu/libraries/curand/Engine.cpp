#include "runtime-cpu/libraries/curand/Engine.h"

#include <algorithm>
#include <cstring>

namespace cucc::random {

void Request::emit(const void *words, ptrdiff_t first, size_t items) const {
  const ptrdiff_t end = first + items * distribution.valuesPerItem, bytes = distribution.valueBytes;
  if (first >= 0 && size_t(end) <= count)
    return distribution.convert(words, output + first * bytes, items);
  alignas(64) char values[kBatchBytes];
  distribution.convert(words, values, items);
  const ptrdiff_t kept = std::max<ptrdiff_t>(first, 0);
  std::memcpy(output + kept * bytes, values + (kept - first) * bytes,
              (std::min<ptrdiff_t>(end, count) - kept) * bytes);
}

} // namespace cucc::random
