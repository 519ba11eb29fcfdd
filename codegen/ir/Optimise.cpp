// LLVM's standard pipelines are slow, and much of what they do suits only scalar code: jump
// threading and unswitching tangle divergent control flow, partial redundancy elimination and
// induction widening hide how addresses depend on the thread. So the passes are chosen here.

#include "codegen/ir/Optimise.h"

#include "codegen/ir/Editing.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/IPO/Inliner.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// As on a GPU, nearly every call is worth inlining.
constexpr int kInlineThreshold = 3000;

/// As with nvcc, tail recursion becomes a loop, so a recursive wait cannot overflow the stack.
constexpr StringLiteral kAfterInlining =
    "function-attrs,function(promote,early-cse,simplifycfg,instsimplify,tailcallelim)";

constexpr StringLiteral kInliningPipeline =
    "function(lower-expect,promote,simplifycfg),function(unroll-before-copying),"
    "always-inline,inline-eagerly,globaldce";

constexpr StringLiteral kScalarPipeline =
    "function(promote,combine,lower-constant-intrinsics,simplifycfg,"
    "loop-mssa(loop-instsimplify,loop-simplifycfg,loop-rotate,licm<no-allowspeculation>),"
    "loop(loop-deletion,unroll-small),promote,early-cse<memssa>,simplifycfg,"
    "combine,loop(suppress-runtime-unrolling),"
    "loop-unroll<O3;no-partial;no-runtime;no-peeling;upperbound>,promote,sccp,"
    "gvn<no-pre;no-load-pre>,correlated-propagation,memcpyopt,dse,"
    "loop-mssa(licm<allowspeculation>),adce,simplifycfg,combine),"
    "globaldce";

/// Runs SROA and the PromotionHook alternately, until the hook makes no more changes.
struct Promote : PassInfoMixin<Promote> {
  explicit Promote(PromotionHook beforePromotion) : beforePromotion(beforePromotion) {}

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) const {
    SROAPass promote(SROAOptions::ModifyCFG);
    if (!beforePromotion)
      return promote.run(function, analyses);
    beforePromotion(function);
    do {
      analyses.invalidate(function, PreservedAnalyses::none());
      promote.run(function, analyses);
    } while (beforePromotion(function));
    return PreservedAnalyses::none();
  }

  PromotionHook beforePromotion;
};

/// Runs InstCombine, which lists all users of an integer whenever it visits a cast of one of them.
/// That is quadratic, so meanwhile the users of a much used integer get opaque copies of it.
struct Combine : PassInfoMixin<Combine> {
  static constexpr unsigned kManyUses = 2048, kUsesPerCopy = 128;

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) {
    SmallVector<Instruction *> muchUsed;
    for (Instruction &value : instructions(function))
      if (value.getType()->isIntegerTy() && value.hasNUsesOrMore(kManyUses))
        muchUsed.push_back(&value);
    if (muchUsed.empty())
      return combine.run(function, analyses);

    SmallVector<WeakVH> copies;
    for (Instruction *value : muchUsed)
      for (auto [index, use] : enumerate(to_vector(make_pointer_range(value->uses())))) {
        if (index % kUsesPerCopy == 0)
          copies.emplace_back(createOpaqueCopy(*value));
        use->set(copies.back());
      }
    combine.run(function, analyses);
    for (Value *copy : copies)
      if (auto *call = cast_or_null<CallInst>(copy))
        replaceAndErase(*call, call->getArgOperand(0));
    return PreservedAnalyses::none();
  }

  static Value *createOpaqueCopy(Instruction &value) {
    Type *type = value.getType();
    return CallInst::Create(InlineAsm::get(FunctionType::get(type, type, false), "", "=r,0",
                                           /*hasSideEffects=*/false),
                            &value, "", *value.getInsertionPointAfterDef());
  }

  InstCombinePass combine{InstCombineOptions().setVerifyFixpoint(false)};
};

/// On a loop of unknown length, `#pragma unroll` asks for copies of the body and a remainder loop.
/// SIMD code hides latency without that unrolling, which would obscure the loop's access pattern
/// and multiply compile time. So this pass withdraws the request.
struct SuppressRuntimeUnrolling : PassInfoMixin<SuppressRuntimeUnrolling> {
  static PreservedAnalyses run(Loop &loop, LoopAnalysisManager &,
                               LoopStandardAnalysisResults &analyses, LPMUpdater &) {
    if (hasUnrollTransformation(&loop) != TM_ForcedByUser ||
        analyses.SE.getSmallConstantTripCount(&loop))
      return PreservedAnalyses::all();
    const unsigned maxIterations = analyses.SE.getSmallConstantMaxTripCount(&loop);
    const auto count = getOptionalIntLoopAttribute(&loop, "llvm.loop.unroll.count");
    if (count && maxIterations > 0 && maxIterations <= unsigned(*count))
      return PreservedAnalyses::all();
    LLVMContext &context = loop.getHeader()->getContext();
    loop.setLoopID(makePostTransformationMetadata(
        context, loop.getLoopID(), {"llvm.loop.unroll.count"},
        MDNode::get(context, MDString::get(context, "llvm.loop.unroll.runtime.disable"))));
    return PreservedAnalyses::all();
  }
};

/// LLVM's work on a loop takes time in proportion to the whole function. So a small function that
/// asks to be unrolled, such as a shuffle, is unrolled once, before it is inlined.
struct UnrollBeforeCopying : PassInfoMixin<UnrollBeforeCopying> {
  static constexpr uint64_t kMaxUnrolledSize = 500;

  /// The size of `function` with its calls inlined, or some size above `limit`.
  static uint64_t inlinedSize(Function &function, uint64_t limit) {
    uint64_t size = function.getInstructionCount();
    for (const CallInst *call : instructionsOf<CallInst>(function))
      if (Function *callee = call->getCalledFunction(); callee && size <= limit)
        size += inlinedSize(*callee, limit - size);
    return size;
  }

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) {
    const LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
    const auto isShort = [&](const Loop *loop) {
      if (!loop->isInnermost() || hasUnrollTransformation(loop) != TM_ForcedByUser)
        return false;
      const uint64_t size = inlinedSize(function, kMaxUnrolledSize);
      const unsigned iterations =
          analyses.getResult<ScalarEvolutionAnalysis>(function).getSmallConstantTripCount(loop);
      return iterations > 0 && iterations * size <= kMaxUnrolledSize;
    };
    return !loops.empty() && all_of(loops, isShort) ? unroll.run(function, analyses)
                                                    : PreservedAnalyses::all();
  }

  FunctionPassManager unroll;
};

void registerOurPassNames(PassBuilder &builder, PromotionHook beforePromotion) {
  builder.registerPipelineParsingCallback(
      [&builder, beforePromotion](StringRef name, FunctionPassManager &passes, auto) {
        if (name == "promote") {
          passes.addPass(Promote(beforePromotion));
        } else if (name == "combine") {
          passes.addPass(Combine());
        } else if (name == "unroll-marked") {
          passes.addPass(LoopUnrollPass(
              LoopUnrollOptions(/*OptLevel=*/1, /*OnlyWhenForced=*/true).setPeeling(false)));
        } else if (name == "unroll-before-copying") {
          UnrollBeforeCopying pass;
          cantFail(builder.parsePassPipeline(pass.unroll,
                                             "loop(loop-rotate,unroll-small),promote,simplifycfg"));
          passes.addPass(std::move(pass));
        } else {
          return false;
        }
        return true;
      });
  builder.registerPipelineParsingCallback(
      [&builder](StringRef name, ModulePassManager &passes, auto) {
        if (name != "inline-eagerly")
          return false;
        ModuleInlinerWrapperPass inliner(getInlineParams(kInlineThreshold),
                                         /*MandatoryFirst=*/false);
        cantFail(builder.parsePassPipeline(inliner.getPM(), kAfterInlining));
        passes.addPass(std::move(inliner));
        return true;
      });
  builder.registerPipelineParsingCallback([](StringRef name, LoopPassManager &passes, auto) {
    if (name == "unroll-small")
      passes.addPass(LoopFullUnrollPass(/*OptLevel=*/3));
    else if (name == "suppress-runtime-unrolling")
      passes.addPass(SuppressRuntimeUnrolling());
    else
      return false;
    return true;
  });
}

} // namespace

void runLlvmPasses(Module &module, StringRef pipeline, TargetMachine *machine,
                   PromotionHook beforePromotion) {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder(machine);
  registerOurPassNames(builder, beforePromotion);

  // Device code has no C library for the optimiser to call or to recognise.
  TargetLibraryInfoImpl library(module.getTargetTriple());
  library.disableAllFunctions();
  functions.registerPass([&] { return TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  ModulePassManager passes;
  cantFail(builder.parsePassPipeline(passes, pipeline));
  passes.run(module, modules);
}

void inlineCalls(Module &module, PromotionHook beforePromotion) {
  runLlvmPasses(module, kInliningPipeline, nullptr, beforePromotion);
}

void optimiseScalarCode(Module &module, PromotionHook beforePromotion) {
  runLlvmPasses(module, kScalarPipeline, nullptr, beforePromotion);
}

} // namespace cucc::codegen
