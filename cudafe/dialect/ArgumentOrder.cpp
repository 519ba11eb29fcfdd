// C++ leaves the order of a call's arguments open. On x86, g++ starts with the last and Clang with
// the first, so `make_float2(rand(), rand())` would give a test other data than under nvcc.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

using namespace clang;

namespace cucc::cudafe::dialect {

/// CodeGenFunction::EvaluationOrder. Clang does not install that header, so the parameters that it
/// would declare stand here as pointers, which is how they are passed.
enum class Order : int { Default, LeftToRight, RightToLeft }; // NOLINT(performance-enum-size)

CUCC_WRAP(void, emitCallArgs, void *generator, void *results, void *prototype,
          CallExpr::const_arg_range arguments, void *callee, unsigned skipped, Order order) {
  if (order == Order::Default && Session::current().reversesArguments)
    order = Order::RightToLeft;
  original::emitCallArgs(generator, results, prototype, arguments, callee, skipped, order);
}

} // namespace cucc::cudafe::dialect
