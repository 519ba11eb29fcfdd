// Which copies and fills return only after the earlier work of their stream?
// RUN: %cucc %s -o %t && %t | diff %S/copies_that_wait.expected -
#include "trials.h"

template <class Call> char waits(cudaStream_t stream, Call call) {
  cudaError_t error;
  const bool waited = waitsFor(stream, [&] { error = call(); });
  return error ? 'E' : waited ? 'W' : '-';
}

int main() {
  const size_t kMost = 8 << 20;
  const char *names[] = {"pageable", "pinned", "managed", "device"};
  char *memory[2][4];
  for (char **kinds : memory) {
    kinds[0] = (char *)calloc(kMost, 1);
    cudaMallocHost(&kinds[1], kMost);
    cudaMallocManaged(&kinds[2], kMost);
    cudaMalloc(&kinds[3], kMost);
  }
  cudaStream_t stream = newStream();
  for (int from = 0; from < 4; ++from)
    for (int to = 0; to < 4; ++to) {
      char *target = memory[0][to], *source = memory[1][from];
      printf("%-8s to %-8s", names[from], names[to]);
      for (size_t bytes : {size_t(4), size_t(64) << 10, size_t(1) << 20, kMost}) {
        printf(" %c", waits(nullptr,
                            [&] { return cudaMemcpy(target, source, bytes, cudaMemcpyDefault); }));
        printf("%c", waits(stream, [&] {
                 return cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, stream);
               }));
      }
      printf(" 2D %c", waits(nullptr, [&] {
               return cudaMemcpy2D(target, 64, source, 32, 4, 4, cudaMemcpyDefault);
             }));
      printf("%c kinds ", waits(stream, [&] {
               return cudaMemcpy2DAsync(target, 64, source, 32, 4, 4, cudaMemcpyDefault, stream);
             }));
      for (int kind = 0; kind < 4; ++kind)
        if ((to || !(kind & 1)) && (from || !(kind & 2)) && (to < 3 || kind & 1) &&
            (from < 3 || kind & 2)) {
          printf(" %d%c", kind, waits(nullptr, [&] {
                   return cudaMemcpy(target, source, 4, cudaMemcpyKind(kind));
                 }));
          printf("%c", waits(stream, [&] {
                   return cudaMemcpyAsync(target, source, 4, cudaMemcpyKind(kind), stream);
                 }));
        }
      puts("");
    }
  for (int to = 0; to < 4; ++to) {
    printf("fill %-8s %c", names[to],
           waits(nullptr, [&] { return cudaMemset(memory[0][to], 0, 4); }));
    printf("%c\n", waits(stream, [&] { return cudaMemsetAsync(memory[0][to], 0, 4, stream); }));
  }
  const unsigned yes = 1;
  cuPointerSetAttribute(&yes, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, CUdeviceptr(memory[0][3]));
  printf("SYNC_MEMOPS %c", waits(nullptr, [&] { return cudaMemset(memory[0][3], 0, 4); }));
  printf("%c", waits(nullptr,
                     [&] { return cudaMemcpy(memory[0][3], memory[1][3], 4, cudaMemcpyDefault); }));
  printf("%c\n", waits(stream, [&] {
           return cudaMemcpyAsync(memory[0][3], memory[1][3], 4, cudaMemcpyDefault, stream);
         }));
}
