// What TBB would cost a launch: the counterpart of the first rows of runtime-calls.cu.
//
//   g++ -O3 -march=native bench/dispatch.cpp -o dispatch -ltbb && ./dispatch
#include <chrono>
#include <cstdio>
#include <tbb/parallel_for.h>
#include <tbb/task_group.h>
#include <vector>

template <class Call> static void time(const char *name, Call call) {
  constexpr int kRepeats = 100000;
  call();
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < kRepeats; ++i)
    call();
  const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
  printf("%-40s %8.0f ns\n", name, spent.count() / kRepeats);
}

int main() {
  tbb::task_group stream;
  time("empty task and wait", [&] {
    stream.run([] {});
    stream.wait();
  });

  constexpr int kBlocks = 256, kThreads = 256;
  std::vector<int> data(kBlocks * kThreads);
  const auto increment = [&](const tbb::blocked_range<int> &blocks) {
    for (int block = blocks.begin(); block < blocks.end(); ++block)
      for (int *element = &data[block * kThreads], *end = element + kThreads; element != end;
           ++element)
        ++*element;
  };
  const tbb::blocked_range<int> grid(0, kBlocks);
  tbb::affinity_partitioner affinity;
  time("256 x 256 increments, one thread", [&] { increment(grid); });
  time("the same, auto_partitioner", [&] { tbb::parallel_for(grid, increment); });
  time("the same, affinity_partitioner", [&] { tbb::parallel_for(grid, increment, affinity); });
  time("the same, static_partitioner",
       [&] { tbb::parallel_for(grid, increment, tbb::static_partitioner()); });
}
