// nvcc inlines nearly every function before it pastes asm statements into its PTX, and programs
// rely on that. They wrap each instruction of a carry chain in a function of its own, or declare a
// predicate in one function and use it in another. cucc translates a function's statements before
// it optimises, so this step first inlines such fragments, one level of calls at a time.

#include "codegen/ptx/InlineFragments.h"

#include "codegen/ptx/AsmStatement.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::ptx {

/// The limit only guards against recursion.
constexpr unsigned kMaxLevels = 16;

/// Returns the functions that need something from another, and those that can provide it. A
/// function that has been `inlined` into all of its callers no longer counts.
static SmallVector<Function *> findFragments(Module &module, const DenseSet<Function *> &inlined) {
  MapVector<Function *, Sharing> users;
  for (Function &function : module)
    if (!function.use_empty() || !inlined.contains(&function))
      if (const std::list<AsmStatement> statements = readAsmStatements(function);
          !statements.empty())
        users.try_emplace(&function, statements);

  bool lacksCarry = false;
  StringSet<> lacking;
  for (const Sharing &sharing : make_second_range(users)) {
    lacksCarry |= sharing.readsCarryFirst;
    lacking.insert_range(sharing.undeclared.keys());
  }
  // The other names are special registers, the module's symbols or mistakes.
  const auto shared = filter_to_vector(to_vector(lacking.keys()), [&](StringRef name) {
    return any_of(users, [&](const auto &user) { return user.second.declares(name); });
  });

  SmallVector<Function *> fragments;
  for (const auto &[function, sharing] : users) {
    const bool sharesName = any_of(shared, [&](StringRef name) {
      return sharing.declares(name) || sharing.undeclared.contains(name);
    });
    // `ret` leaves the function that the statement ends up in.
    if (sharing.returns ? !function->hasFnAttribute(Attribute::NoInline)
                        : sharesName || sharing.isUnbalanced || (lacksCarry && sharing.usesCarry))
      fragments.push_back(function);
  }
  return fragments;
}

void inlineFragments(Module &module) {
  DenseSet<Function *> inlined;
  for (unsigned level = 0; level < kMaxLevels; ++level) {
    SmallVector<CallInst *> calls;
    for (Function *function : findFragments(module, inlined))
      for (User *user : function->users())
        if (auto *call = dyn_cast<CallInst>(user);
            call && call->getCalledFunction() == function && call->getFunction() != function)
          calls.push_back(call);
    if (calls.empty())
      return;
    for (CallInst *call : calls) {
      inlined.insert(call->getCalledFunction());
      InlineFunctionInfo info;
      InlineFunction(*call, info);
    }
  }
}

} // namespace cucc::ptx
