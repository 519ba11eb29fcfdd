// exp10 of a float is a float in host code, as the toolkit overloads it.
// RUN: %cucc %s -o %t && %t | diff - %S/host_exp10_of_float.expected
#include <cstdio>

int main() { printf("%zu\n", sizeof(exp10(1.f))); }
