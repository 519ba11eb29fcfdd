// cucc-opt runs any of the code generator's passes alone on textual IR, for tests and for study.

#include "codegen/ir/Passes.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/Form.h"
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
cl::opt<bool> listPasses("list", cl::desc("Name the passes, in order"), cl::cat(category));
cl::opt<std::string> kernel("kernel", cl::desc("The kernel to specialise"), cl::cat(category));
cl::list<unsigned> blockSize("block", cl::CommaSeparated, cl::desc("Its block: X[,Y[,Z]]"),
                             cl::cat(category));
cl::opt<std::string> cpu("cpu", cl::init("x86-64-v4"), cl::desc("The CPU of SIMD code"),
                         cl::cat(category));
cl::opt<bool> relocatable("rdc", cl::desc("Relocatable device code"), cl::cat(category));
cl::opt<unsigned> shapesWidth("print-shapes", cl::value_desc("lanes"), cl::cat(category),
                              cl::desc("Print how values vary in a gang, in place of the IR"));

Expected<ArrayRef<Pass>> findPasses(ArrayRef<Pass> all, StringRef range) {
  auto [firstName, lastName] = range.split("..");
  const ArrayRef<Pass> first = passesFrom(all, firstName);
  const ArrayRef<Pass> last = lastName.empty() ? first : passesFrom(first, lastName);
  if (last.empty())
    return createStringError("no pass or range of passes is named '" + range + "'");
  return first.drop_back(last.size() - 1);
}

PassOptions optionsFor(const Target &target) {
  PassOptions options{.device = {}, .kernel = kernel, .target = &target};
  options.device.relocatable = relocatable;
  for (const auto &[size, axis] :
       zip(blockSize, std::array{&options.blockSize.x, &options.blockSize.y, &options.blockSize.z}))
    *axis = size;
  return options;
}

int run(int argc, char **argv) {
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Runs passes of cucc's code generator\n");
  const auto all = to_vector(concat<const Pass>(portablePasses(), simdPasses(), fiberPasses()));
  if (listPasses) {
    for (const Pass &pass : all)
      outs() << pass.name << "\n";
    return 0;
  }

  const ExitOnError check("cucc-opt: ");
  LLVMContext context;
  SMDiagnostic problem;
  const std::unique_ptr<Module> module = parseIRFile(input, problem, context);
  if (!module) {
    problem.print("cucc-opt", errs());
    return 1;
  }
  if (module->getTargetTriple().empty())
    setHostTriple(*module);
  const std::unique_ptr<Target> target = check(Target::create(cpu));
  for (const std::string &range : passNames) {
    check(runPasses(check(findPasses(all, range)), *module, optionsFor(*target)));
    if (verifyModule(*module, &errs()))
      return 1;
  }
  if (!shapesWidth) {
    outs() << *module;
    return 0;
  }
  for (Function *function : threadFunctions(*module)) {
    outs() << "@" << function->getName() << "\n";
    const Flow flow(*function);
    Divergence(flow, shapesWidth).print(outs());
  }
  return 0;
}

} // namespace
} // namespace cucc::codegen

int main(int argc, char **argv) { return cucc::codegen::run(argc, argv); }
