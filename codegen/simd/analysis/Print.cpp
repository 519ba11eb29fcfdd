#include "codegen/simd/analysis/Print.h"

#include "codegen/simd/analysis/AbsentLanes.h"
#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/analysis/CostModel.h"
#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/analysis/Guard.h"
#include "codegen/simd/analysis/Inductions.h"
#include "codegen/simd/analysis/RankValues.h"
#include "codegen/simd/analysis/Streams.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

struct Printer {
  void absentLanes() const {
    if (Expected<AbsentLanes> absent = AbsentLanes::find(Divergence(flow, abi::kWarpSize)))
      absent->print(stream);
    else
      stream << toString(absent.takeError()) << "\n";
  }
  void barriers() const { Barriers(Divergence(flow, Divergence::kWholeBlock)).print(stream); }
  void controlFlow() const { flow.print(stream); }
  void costs() const { estimateCost(Divergence(flow, width), target, &stream); }
  void dependence() const {
    forEachValue([&](const Value &value) { Dependence(flow.region, &value).print(stream); });
  }
  void guard() const {
    if (const std::optional<Guard> found = Guard::find(flow.region))
      found->print(stream);
  }
  void inductions() const { Inductions(flow).print(stream); }
  void rankValues() const {
    RankValues values(flow.region);
    forEachValue([&](const Value &value) { interleaveComma(values.of(&value), stream); });
  }
  void shapes() const { Divergence(flow, width).print(stream); }
  void streams() const {
    const Divergence divergence(flow, Divergence::kWholeBlock);
    for (const Stream &each : findStreams(flow.order, divergence, Inductions(flow), target))
      stream << each << "\n";
  }

  void forEachValue(function_ref<void(const Value &)> print) const {
    for (const Instruction &value : instructions(flow.function))
      if (value.hasName()) {
        stream << "  %" << value.getName() << ": ";
        print(value);
        stream << "\n";
      }
  }

  raw_ostream &stream;
  const ControlFlow &flow;
  const Target &target;
  unsigned width;
};

constexpr std::pair<StringLiteral, void (Printer::*)() const> kAnalyses[] = {
    {"absent-lanes", &Printer::absentLanes},
    {"barriers", &Printer::barriers},
    {"control-flow", &Printer::controlFlow},
    {"costs", &Printer::costs},
    {"dependence", &Printer::dependence},
    {"guard", &Printer::guard},
    {"inductions", &Printer::inductions},
    {"rank-values", &Printer::rankValues},
    {"shapes", &Printer::shapes},
    {"streams", &Printer::streams}};

} // namespace

Error printAnalysis(raw_ostream &stream, StringRef name, SimdKernel &kernel, unsigned width) {
  const auto *analysis = find_if(kAnalyses, [&](const auto &each) { return each.first == name; });
  if (analysis == std::end(kAnalyses))
    return createStringError("the analyses are: " + join(make_first_range(kAnalyses), ", "));
  for (Region &region : kernel.regions()) {
    stream << "@" << region.function().getName() << "\n";
    const ControlFlow flow = normalisedFlow(region);
    std::invoke(analysis->second, Printer{stream, flow, kernel.target(), width});
  }
  return Error::success();
}

} // namespace cucc::codegen
