// C++ leaves the evaluation order of a call's arguments unspecified. On x86, g++ starts with the
// last and Clang with the first, so `make_float2(rand(), rand())` would give a test different data
// than under nvcc. This hook makes Clang use g++'s order.
#include "cudafe/dialect/Hook.h"

using namespace clang;

namespace cucc::cudafe::dialect {

/// A copy of CodeGenFunction::EvaluationOrder, whose header Clang does not install. The hook's
/// other parameters from that header are declared as pointers, which is how they are passed.
enum class Order : int { Default, LeftToRight, RightToLeft }; // NOLINT(performance-enum-size)

CUCC_HOOK(void, emitCallArgs, void *generator, void *results, void *prototype,
          CallExpr::const_arg_range arguments, void *callee, unsigned skipped, Order order) {
  if (order == Order::Default && Session::current().reversesArguments)
    order = Order::RightToLeft;
  original::emitCallArgs(generator, results, prototype, arguments, callee, skipped, order);
}

} // namespace cucc::cudafe::dialect
