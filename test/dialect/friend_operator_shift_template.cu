// operator<< followed directly by template arguments, which looks like a launch.
// RUN: %cucc %s -o %t && %t | diff - %S/friend_operator_shift_template.expected
#include <cstdio>
#include <iostream>
template <class T> struct Box;
template <class T> std::ostream &operator<<(std::ostream &, const Box<T> &);
template <class T> struct Box {
  T v;
  friend std::ostream &operator<< <T>(std::ostream &, const Box &);
};
template <class T> std::ostream &operator<<(std::ostream &s, const Box<T> &b) { return s << b.v; }

// clang-format off
int main() { operator<<<int>(std::cout, Box<int>{5}) << "\n"; }
