// Calls our private, single-threaded copy of OpenBLAS through its Fortran interface. In that
// interface every argument is an address and every integer has 64 bits, so the S, D, C and Z forms
// of a routine can all be called in the same way.
#pragma once

#include "runtime-cpu/libraries/blas/Matrix.h"

#include <new>

namespace cucc::blas {

// SAME(name) stands for sname, dname, cname and zname. FOUR(name, s, d, c, z) lists the four
// functions explicitly. Where the real and complex names differ, the row takes the complex name:
// for example, hemv covers ssymv, since a real Hermitian matrix is symmetric.
// clang-format off
#define CUCC_OPENBLAS_ROUTINES(SAME, FOUR)                                                         \
  SAME(axpy) SAME(swap) SAME(rot) SAME(rotg) SAME(gemv) SAME(gbmv) SAME(symv) SAME(syr)            \
  SAME(trmv) SAME(trsv) SAME(tbmv) SAME(tbsv) SAME(tpmv) SAME(tpsv)                                \
  SAME(gemm) SAME(symm) SAME(trmm) SAME(trsm)                                                      \
  SAME(getrf) SAME(geqr2) SAME(tpttr) SAME(trttp)                                                  \
  FOUR(realRot, srot, drot, csrot, zdrot)                                                          \
  FOUR(rotm, srotm, drotm, srotm, drotm)                                                           \
  FOUR(rotmg, srotmg, drotmg, srotmg, drotmg)                                                      \
  FOUR(dotu, sdot, ddot, cdotu, zdotu)                                                             \
  FOUR(dotc, sdot, ddot, cdotc, zdotc)                                                             \
  FOUR(nrm2, snrm2, dnrm2, scnrm2, dznrm2)                                                         \
  FOUR(asum, sasum, dasum, scasum, dzasum)                                                         \
  FOUR(hemv, ssymv, dsymv, chemv, zhemv)                                                           \
  FOUR(hbmv, ssbmv, dsbmv, chbmv, zhbmv)                                                           \
  FOUR(hpmv, sspmv, dspmv, chpmv, zhpmv)                                                           \
  FOUR(geru, sger, dger, cgeru, zgeru)                                                             \
  FOUR(gerc, sger, dger, cgerc, zgerc)                                                             \
  FOUR(her, ssyr, dsyr, cher, zher)                                                                \
  FOUR(hpr, sspr, dspr, chpr, zhpr)                                                                \
  FOUR(her2, ssyr2, dsyr2, cher2, zher2)                                                           \
  FOUR(hpr2, sspr2, dspr2, chpr2, zhpr2)                                                           \
  FOUR(hemm, ssymm, dsymm, chemm, zhemm)                                                           \
  FOUR(unm2r, sorm2r, dorm2r, cunm2r, zunm2r)
// clang-format on

#define CUCC_ENUMERATOR(name, ...) name,
enum class Routine { CUCC_OPENBLAS_ROUTINES(CUCC_ENUMERATOR, CUCC_ENUMERATOR) };
#undef CUCC_ENUMERATOR

using Function = void (*)();
Function functionFor(Routine routine, Type type);

/// Holds a value for as long as a routine needs its address. A Number is converted to the routine's
/// element type. If a complex routine takes a real argument, it reads only the real part, which
/// comes first.
class Argument {
public:
  Argument(Type, char letter) { new (value) char(letter); }
  Argument(Type, Size size) { new (value) Size(size); }
  Argument(Type type, Number number) {
    withWorkType(type, [&]<class T>(T) { new (value) T(narrowTo<T>(number)); });
  }
  const void *address() const { return value; }

private:
  alignas(Number) char value[sizeof(Number)];
};

/// An argument that is an address already.
struct Address {
  Address(Type, const void *value) : value(value) {}
  Address(Type, Pointer pointer) : value(pointer.address) {}
  Address(Type, const Argument &argument) : value(argument.address()) {}
  Address(Type, const Matrix &matrix) : value(matrix.lowest().address) {}
  const void *address() const { return value; }

  const void *value;
};

template <class T>
using Holder = std::conditional_t<std::is_constructible_v<Address, Type, T>, Address, Argument>;
template <class> using AnyAddress = const void *;

template <class Result = void, class... Values>
Result invoke(Function function, Type type, const Values &...values) {
  // Fortran passes the length of each character argument after the others. LAPACK reads up to two.
  return reinterpret_cast<Result (*)(AnyAddress<Values>..., size_t, size_t)>(function)(
      Holder<Values>(type, values).address()..., 1, 1);
}

template <class Result = void, class... Values>
Result invoke(Routine routine, Type type, const Values &...values) {
  return invoke<Result>(functionFor(routine, type), type, values...);
}

} // namespace cucc::blas
