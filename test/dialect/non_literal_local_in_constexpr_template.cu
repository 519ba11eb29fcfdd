// A constexpr member of a class template has a local whose type is not a literal one. It runs at run time only.
// RUN: %cucc %s -o %t && %t | diff - %S/non_literal_local_in_constexpr_template.expected
#include <cstdio>
#include <vector>

template <class T> struct Ones {
  using element = int;
  __host__ constexpr int total(int count) const {
    std::vector<element> items(count, 1);
    int sum = 0;
    for (element item : items)
      sum += item;
    return sum;
  }
};

int main() { printf("%d\n", Ones<char>().total(6)); }
