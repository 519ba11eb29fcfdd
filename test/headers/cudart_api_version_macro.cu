// A program reads __CUDART_API_VERSION.
// RUN: %cucc %s -o %t && %t | diff - %S/cudart_api_version_macro.expected
#include <cstdio>

int main() { printf("%d\n", __CUDART_API_VERSION); }
