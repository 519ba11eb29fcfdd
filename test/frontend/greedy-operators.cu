// A program's operator templates may take any type, and so our enumerations too. The headers that
// follow them must not use such operators.
// RUN: cucc -x c++ -c %s -o %t.o

#define GREEDY(symbol) template <class T> T operator symbol(const T &, const T &) = delete;
namespace mine {
GREEDY(+) GREEDY(-) GREEDY(*) GREEDY(/) GREEDY(%) GREEDY(&) GREEDY(|) GREEDY(^)
} // namespace mine
using namespace mine;

#include <cuda.h>
#include <cuda_runtime.h>

cudaChannelFormatDesc formats[] = {cudaCreateChannelDesc<float4>(), cudaCreateChannelDescNV12()};
