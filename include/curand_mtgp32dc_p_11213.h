// The parameter sets of MTGP32.
#ifndef CURAND_MTGP32DC_P_11213_H
#define CURAND_MTGP32DC_P_11213_H

#include "curand_mtgp32.h"

namespace cucc {
namespace random {

/// Its `poly_sha1` is zero.
inline mtgp32_params_fast mtgpParameters(int index) {
  static const struct {
    int position, left, right;
    unsigned recursion[4], tempering[4];
  } kSets[CURAND_NUM_MTGP32_PARAMS] = {
#include "cucc/random/mtgp32_sets.inc"
  };
  const auto &given = kSets[index];
  mtgp32_params_fast set = {MTGPDC_MEXP, given.position, given.left, given.right, {}, {},
                            {},          0xfff80000,     {}};
  for (int i = 0; i < 16; ++i) {
    for (int bit = 0; bit < 4; ++bit)
      if (i >> bit & 1)
        set.tbl[i] ^= given.recursion[bit], set.tmp_tbl[i] ^= given.tempering[bit];
    set.flt_tmp_tbl[i] = set.tmp_tbl[i] >> 9 | 0x3f800000;
  }
  return set;
}

struct MtgpTable {
  MtgpTable() {
    for (int i = 0; i < CURAND_NUM_MTGP32_PARAMS; ++i)
      sets[i] = mtgpParameters(i);
  }
  static MtgpTable &get() {
    static MtgpTable table;
    return table;
  }
  mtgp32_params_fast sets[CURAND_NUM_MTGP32_PARAMS];
};

} // namespace random
} // namespace cucc

static const int mtgpdc_params_11213_num = CURAND_NUM_MTGP32_PARAMS;
#define mtgp32dc_params_fast_11213 (cucc::random::MtgpTable::get().sets)

#endif
