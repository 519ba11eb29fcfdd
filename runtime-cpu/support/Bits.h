// Sets of small numbers, kept as bits.
#pragma once

#include <bit>
#include <cstdint>

namespace cucc::runtime {

template <class Visitor> void forEachBit(uint64_t set, Visitor visit) {
  for (; set; set &= set - 1)
    visit(std::countr_zero(set));
}

} // namespace cucc::runtime
