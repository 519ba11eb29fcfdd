// A kernel is compiled only once it has cost enough, and a bad cache costs only time.
// RUN: %cucc %s -o %t
// RUN: rm -rf %t.cache
// RUN: entries() { find %t.cache -name '*.cucc-kernel' "$@" | wc -l; }
//
// A light kernel starts no JIT. A heavy one does, and reaches the cache.
// RUN: %t 1 | FileCheck %s -DJIT=0 && test ! -e %t.cache
// RUN: %t 2000000 | FileCheck %s -DJIT=1
// RUN: test $(entries -perm 600) = 1
// RUN: test $(stat -c %%a %t.cache) = 700
//
// A light kernel is compiled if the cache has a tally of much time in other processes.
// RUN: rm -f %t.cache/*/*.tally && entry=$(echo %t.cache/*/*) && rm $entry && truncate -s 60000 $entry.tally
// RUN: %t 1 | FileCheck %s -DJIT=1 && test -e $entry && rm $entry.tally
//
// A cached kernel needs no JIT. Another CPU has another entry.
// RUN: env CUCC_ENGINE=simd %t 1 | FileCheck %s -DJIT=0
// RUN: env CUCC_ENGINE=simd CUCC_CPU=x86-64-v3 %t 1 | FileCheck %s -DJIT=1 && test $(entries) = 2
//
// Entries that are damaged, cut short or writable by others are replaced.
// RUN: for entry in %t.cache/*/*; do printf '\xcc\xcc\xcc' | dd of=$entry bs=1 seek=400 conv=notrunc; done
// RUN: env CUCC_ENGINE=simd %t 1 | FileCheck %s -DJIT=1
// RUN: truncate -s 9 %t.cache/*/* && env CUCC_ENGINE=simd %t 1 | FileCheck %s -DJIT=1
// RUN: chmod o+w %t.cache/*/* && env CUCC_ENGINE=simd %t 1 | FileCheck %s -DJIT=1
// RUN: env CUCC_ENGINE=simd %t 1 | FileCheck %s -DJIT=0
//
// Old entries make room for new ones. Other files are left alone.
// RUN: for shard in {0..9} {a..f}; do mkdir -p %t.full/$shard && truncate -s 17M %t.full/$shard/{old.cucc-kernel,other} && touch -d yesterday %t.full/$shard/*; done
// RUN: env CUCC_ENGINE=simd CUCC_CACHE_DIR=%t.full %t 1 | FileCheck %s -DJIT=1
// RUN: test $(find %t.full -name 'old.*' | wc -l) = 15 -a $(find %t.full -name other | wc -l) = 16
//
// An entry that is too large for its shard evicts nothing.
// RUN: for shard in {0..9} {a..f}; do mkdir -p %t.large/$shard && touch -d yesterday %t.large/$shard/old.cucc-kernel && truncate -s 17M %t.large/$shard/large.cucc-kernel; done
// RUN: env CUCC_ENGINE=simd CUCC_CACHE_DIR=%t.large %t 1 | FileCheck %s -DJIT=1
// RUN: test $(find %t.large -name 'old.*' | wc -l) = 16
//
// No cache, no room for one, and little address space. A second malloc arena would take 128 MiB.
// RUN: env -u CUCC_CACHE_DIR -u HOME -u XDG_CACHE_HOME CUCC_ENGINE=simd %t 1 | FileCheck %s -DJIT=1
// RUN: env CUCC_ENGINE=simd CUCC_CACHE_DIR=%s/under-a-file %t 1 | FileCheck %s -DJIT=1
// RUN: (ulimit -f 0; CUCC_ENGINE=simd CUCC_CACHE_DIR=%t.small %t 1) | FileCheck %s -DJIT=1
// RUN: (ulimit -v 200000; MALLOC_ARENA_MAX=1 CUCC_THREADS=2 CUCC_ENGINE=fibers %t 1) | FileCheck %s -DJIT=0
//
// CHECK: wrong: 0, JIT started: [[JIT]]
#include "case.h"

#include <algorithm>
#include <sys/socket.h>

__global__ void count_threads(int *counts) {
  const int threads = __syncthreads_count(1);
  if (threadIdx.x == 0)
    counts[blockIdx.x] += threads;
}

int main(int, char **arguments) {
  const int blocks = atoi(arguments[1]);
  Buffer<int> counts(blocks);
  count_threads<<<blocks, 64>>>(counts.p);
  const std::vector<int> host = counts.get();
  // The runtime keeps a socket to the JIT's process.
  bool hasSocket = false;
  for (int file = 3; file < 32; ++file) {
    sockaddr address;
    socklen_t bytes = sizeof address;
    hasSocket |= getsockname(file, &address, &bytes) == 0;
  }
  printf("wrong: %d, JIT started: %d\n", blocks - (int)std::count(host.begin(), host.end(), 64),
         hasSocket);
}
