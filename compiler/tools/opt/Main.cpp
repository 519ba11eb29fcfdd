// cucc-opt runs any of the code generator's passes alone on textual IR, for tests and for study.

#include "codegen/fibers/Pipeline.h"
#include "codegen/sanitizer/CheckedCode.h"
#include "codegen/simd/Vectorise.h"
#include "codegen/simd/analysis/Print.h"
#include "codegen/target/Target.h"

#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

cl::OptionCategory category("cucc-opt options");
cl::opt<std::string> input(cl::Positional, cl::init("-"), cl::desc("<IR file>"), cl::cat(category));
cl::list<std::string> passNames("run", cl::CommaSeparated, cl::cat(category),
                                cl::desc("The passes to run. FIRST..LAST is a range of them"));
cl::opt<bool> listsPasses("list", cl::desc("Name the passes, in order"), cl::cat(category));
cl::opt<std::string> kernel("kernel", cl::desc("The kernel to specialise"), cl::cat(category));
cl::list<unsigned> blockSize("block", cl::CommaSeparated, cl::desc("Its block: X[,Y[,Z]]"),
                             cl::cat(category));
cl::opt<std::string> cpu("cpu", cl::init("x86-64-v4"), cl::desc("The CPU of SIMD code"),
                         cl::cat(category));
cl::opt<bool> relocatable("rdc", cl::desc("Relocatable device code"), cl::cat(category));
cl::opt<bool> flushes("ftz", cl::desc("Flush denormals"), cl::cat(category));
cl::opt<bool> checked("checked", cl::desc("Use the sanitizer's pipeline in place of the fibers'"),
                      cl::cat(category));
cl::opt<std::string>
    analysis("print", cl::value_desc("analysis"), cl::cat(category),
             cl::desc("Print an analysis of each SIMD region, in place of the IR"));
cl::opt<unsigned> lanes("lanes", cl::init(kTypicalWidth),
                        cl::desc("The width of a gang, for --print=shapes"), cl::cat(category));

/// Returns the passes of `pipeline` that `range` names, or none if a name is not in `pipeline`.
template <class Unit> Pipeline<Unit> findPasses(Pipeline<Unit> pipeline, StringRef range) {
  const auto [firstName, lastName] = range.split("..");
  const auto *first = std::ranges::find(pipeline, firstName, &Pass<Unit>::name);
  const auto *last = lastName.empty()
                         ? first
                         : std::ranges::find(first, pipeline.end(), lastName, &Pass<Unit>::name);
  return last == pipeline.end() ? Pipeline<Unit>() : Pipeline<Unit>(first, last + 1);
}

auto chosenScalarPasses() { return checked ? checkedPasses() : scalarPasses(); }

Error runRange(StringRef range, DeviceUnit &scalar, SimdKernel &simd) {
  const auto pipeline = chosenScalarPasses();
  if (const auto passes = findPasses<DeviceUnit>(pipeline, range); !passes.empty())
    return runPasses(scalar, passes);
  if (const auto passes = findPasses(simdPasses(), range); !passes.empty())
    return runPasses(simd, passes);
  return createStringError("no pass or range of passes is named '" + range + "'");
}

SimdOptions optionsFor(const Target &target) {
  SimdOptions options{.name = kernel, .target = &target};
  for (const auto &[size, axis] :
       zip(blockSize, std::array{&options.blockSize.x, &options.blockSize.y, &options.blockSize.z}))
    *axis = size;
  return options;
}

int run(int argc, char **argv) {
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Runs passes of cucc's code generator\n");
  const auto all = listPasses(chosenScalarPasses(), simdPasses());
  if (listsPasses) {
    for (const PassInfo &pass : all)
      outs() << pass.name << (pass.need == Need::Optional ? " (optional)\n" : "\n");
    return 0;
  }

  const ExitOnError check("cucc-opt: ");
  check(checkDisabledPasses(all));
  LLVMContext context;
  SMDiagnostic problem;
  std::unique_ptr<Module> module = parseIRFile(input, problem, context);
  if (!module) {
    problem.print("cucc-opt", errs());
    return 1;
  }
  if (module->getTargetTriple().empty())
    setHostTriple(*module);
  const std::unique_ptr<Target> target = check(Target::create(cpu));
  SimdKernel simd = SimdKernel::fromTextForm(std::move(module), optionsFor(*target));
  DeviceUnit scalar = checked ? checkedUnit(simd.module(), {}) : DeviceUnit{simd.module(), {}};
  scalar.options.relocatable = relocatable;
  scalar.options.flushDenormals = flushes;
  for (const std::string &range : passNames) {
    check(runRange(range, scalar, simd));
    if (verifyModule(simd.module(), &errs()))
      return 1;
  }
  if (analysis.empty())
    simd.print(outs());
  else
    check(printAnalysis(outs(), analysis, simd, lanes));
  return 0;
}

} // namespace
} // namespace cucc::codegen

int main(int argc, char **argv) { return cucc::codegen::run(argc, argv); }
