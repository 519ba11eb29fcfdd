// What each lane holds of WMMA's fragments, through mma.h and through PTX. The reals are small, so
// sums are exact.
// RUN: %check-case
#include "table.h"

#include <mma.h>

using namespace nvcuda::wmma;
using namespace nvcuda::wmma::experimental::precision;

struct Matrices {
  __half halves[1024];
  __nv_bfloat16 brains[1024];
  float floats[1024];
  int words[1024];
};

template <int M, int N, int K, class T, class OrderA, class OrderB, class Sum, class Stored>
__device__ auto library(const Stored *operands, const Sum *addends, layout_t order) {
  struct {
    fragment<matrix_a, M, N, K, T, OrderA> a;
    fragment<matrix_b, M, N, K, T, OrderB> b;
    fragment<accumulator, M, N, K, Sum> sum;
  } all;
  unsigned stride = K < 32 ? 32 : 2 * K;
  load_matrix_sync(all.a, operands, stride);
  load_matrix_sync(all.b, operands, stride);
  load_matrix_sync(all.sum, addends, 32, order);
  if constexpr (K == 128) {
    bmma_sync(all.sum, all.a, all.b, all.sum, experimental::bmmaBitOpAND);
    fill_fragment(all.b, 3);
    bmma_sync(all.sum, all.a, all.b, all.sum);
  } else {
    mma_sync(all.sum, all.a, all.b, all.sum);
  }
  return resultBits(all.a.x[1 % all.a.num_storage_elements]) ^ resultBits(all.sum) * 3 ^
         resultBits(all.b.x[all.b.num_storage_elements / 2]) * 5;
}

#define R1(r) "{" #r "0}"
#define R2(r) "{" #r "0, " #r "1}"
#define R4(r) "{" #r "0, " #r "1, " #r "2, " #r "3}"
#define R8(r) "{" #r "0, " #r "1, " #r "2, " #r "3, " #r "4, " #r "5, " #r "6, " #r "7}"
// A and C have the default stride. The result goes through shared memory.
#define PTX(shape, layoutA, layoutB, in, sum, types, A, B, C, operands, addends)                   \
  [&] {                                                                                            \
    unsigned last;                                                                                 \
    asm volatile(                                                                                  \
        "{ .reg .b32 a<8>, b<8>, c<8>;"                                                            \
        "wmma.load.a.sync.aligned." #layoutA "." #shape "." #in " " A(                             \
            a) ", [%1];"                                                                           \
               "wmma.load.b.sync.aligned." #layoutB "." #shape ".global." #in " " B(               \
                   b) ", [%1], 32;"                                                                \
                      "wmma.load.c.sync.aligned." #layoutA "." #shape "." #sum " " C(              \
                          c) ", [%2];"                                                             \
                             "wmma.mma.sync.aligned." #layoutA "." #layoutB "." #shape "." types   \
                             " " C(c) "," A(a) "," B(b) "," C(                                     \
                                 c) ";"                                                            \
                                    "wmma.store.d.sync.aligned." #layoutB "." #shape "." #sum      \
                                    " [%3], " C(                                                   \
                                        c) ";"                                                     \
                                           "mad.lo.u32 a0, a0, 3, b0; mad.lo.u32 %0, a0, 5, c1; }" \
        : "=r"(last)                                                                               \
        : "l"(operands), "l"(addends), "l"(tile)                                                   \
        : "memory");                                                                               \
    __syncwarp();                                                                                  \
    for (int j = 0; j < 8; ++j)                                                                    \
      last = last * 31 + tile[j * 32 + i % 32], tile[j * 32 + i % 32] = 0;                         \
    __syncwarp();                                                                                  \
    return last;                                                                                   \
  }()

// clang-format off
#define ROWS(R) \
  R(library<16, 16, 16, __half, row_major, row_major>(m->halves, m->floats, mem_row_major)) \
  R(library<8, 32, 16, __half, col_major, col_major>(m->halves, m->halves, mem_row_major)) \
  R(library<32, 8, 16, signed char, col_major, row_major>((signed char *)m->words, m->words, mem_col_major)) \
  R(library<8, 8, 32, s4, row_major, col_major>(m->words, m->words, mem_row_major)) \
  R(library<8, 8, 128, b1, row_major, col_major>(m->words, m->words, mem_col_major)) \
  R(PTX(m16n16k16, row, col, f16, f32, "f32.f32", R8, R8, R8, m->halves, m->floats)) \
  R(PTX(m8n32k16, col, row, f16, f16, "f16.f16", R8, R8, R4, m->halves, m->halves)) \
  R(PTX(m32n8k16, row, row, bf16, f32, "f32.bf16.bf16.f32", R8, R2, R8, m->brains, m->floats)) \
  R(PTX(m16n16k8, col, col, tf32, f32, "f32.tf32.tf32.f32", R4, R4, R8, m->floats, m->floats)) \
  R(PTX(m8n32k16, col, col, u8, s32, "s32.u8.u8.s32.satfinite", R1, R4, R8, m->words, m->words)) \
  R(PTX(m8n8k32, row, col, u4, s32, "s32.u4.u4.s32", R1, R1, R2, m->words, m->words))
// clang-format on

__global__ void evaluate(const Inputs *inputs, U64 *result, const Matrices *m) {
  TABLE_INPUTS;
  __shared__ __align__(32) unsigned tiles[4][256];
  unsigned *tile = tiles[threadIdx.x / 32];
  ROWS(TABLE_RESULT)
}

int main(int argc, char **) {
  std::vector<Matrices> matrices(1);
  std::mt19937 random(1);
  for (int i = 0; i < 1024; ++i) {
    float small = int(random() % 15) - 7;
    matrices[0].halves[i] = small, matrices[0].brains[i] = small, matrices[0].floats[i] = small;
    matrices[0].words[i] = random();
  }
  runTable({ROWS(TABLE_LABEL)}, argc > 1, evaluate, Buffer<Matrices>(matrices).p);
}
