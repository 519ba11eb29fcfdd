// LLVM's standard pipelines are slow, and much of what they do suits only scalar code: jump
// threading and unswitching tangle divergent control flow, partial redundancy elimination and
// induction widening hide how addresses depend on the thread. So the passes are chosen here.

#include "codegen/Optimise.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/IPO/Inliner.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// As on a GPU, nearly every call is worth inlining.
constexpr int kInlineThreshold = 3000;

constexpr StringLiteral kAfterInlining =
    "function-attrs,function(sroa<modify-cfg>,early-cse,simplifycfg,instsimplify)";

constexpr StringLiteral kInliningPipeline =
    "function(lower-expect,sroa<modify-cfg>,simplifycfg),always-inline,inline-eagerly,globaldce";

constexpr StringLiteral kScalarPipeline =
    "function(sroa<modify-cfg>,instcombine<no-verify-fixpoint>,lower-constant-intrinsics,"
    "simplifycfg,"
    "loop-mssa(loop-instsimplify,loop-simplifycfg,loop-rotate,licm<no-allowspeculation>),"
    "loop(loop-deletion,unroll-small),sroa<modify-cfg>,early-cse<memssa>,simplifycfg,"
    "instcombine<no-verify-fixpoint>,loop-unroll<O3;no-partial;no-runtime;no-peeling;upperbound>,"
    "sroa<modify-cfg>,sccp,"
    "gvn<no-pre;no-load-pre>,correlated-propagation,memcpyopt,dse,"
    "loop-mssa(licm<allowspeculation>),adce,simplifycfg,instcombine<no-verify-fixpoint>),"
    "globaldce";

void registerOurPassNames(PassBuilder &builder) {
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
    if (name != "unroll-small")
      return false;
    passes.addPass(LoopFullUnrollPass(/*OptLevel=*/3));
    return true;
  });
}

} // namespace

void runLlvmPasses(Module &module, StringRef pipeline, TargetMachine *machine) {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder(machine);
  registerOurPassNames(builder);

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

void inlineCalls(Module &module) { runLlvmPasses(module, kInliningPipeline); }

void optimiseScalarCode(Module &module) { runLlvmPasses(module, kScalarPipeline); }

} // namespace cucc::codegen
