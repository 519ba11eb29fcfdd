// The macros that libraries test before they use a feature are those of nvcc with g++.
// RUN: cucc -std=c++20 --use_fast_math -c %s -o %t.o

static_assert(__cpp_nontype_template_args >= 201911 && __cpp_deduction_guides >= 201907);

#ifdef __USE_FAST_MATH__
#error "nvcc 13 does not define this macro"
#endif
