// An unannotated constexpr function calls a name that has a host overload and a __device__ template.
// Ordinary overload rules pick the host one, as the better match, in both passes.
// RUN: %check-case
#include <cstdio>

struct Queue {
  int id;
};

template <class T> struct Table {
  template <class Group> __device__ constexpr int reset(const Group &group) { return group.rank(); }
  __host__ constexpr int reset(Queue queue) { return queue.id; }
};

template <class T> struct Owner {
  Table<T> table;
  constexpr int reset(Queue queue) { return table.reset(queue); }
};

int main(int argc, char **) { printf("%d\n", Owner<int>().reset(Queue{argc + 3})); }
