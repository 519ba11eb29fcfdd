// "typename T::member<...>" with no "template" keyword: in a kernel, in host code, and as an out-of-class return type.
// RUN: %cucc %s -o %t && %t | diff - %S/typename_member_template_without_keyword.expected
#include <cstdio>

template <class T> struct Box {
  template <class U = T> using other = Box<U>;
  T value;
  other<> copy() const;
};

template <class T> typename Box<T>::other<> Box<T>::copy() const { return {value}; }

template <class B> __global__ void widen(B box) {
  using Wide = typename B::other<double>;
  Wide wide{box.value / 2.0};
  printf("%.1f\n", wide.value);
}

template <class B> void launch(B box) {
  typename B::other<> same = box.copy();
  widen<<<1, 1>>>(same);
}

int main() {
  launch(Box<int>{5});
  cudaDeviceSynchronize();
}
