// Takes each input as far as the command's goal: .cu files through the front end, other sources
// through the host compiler, and then all objects through the linker or the archiver.
#include "compiler/Plan.h"

#include "compiler/CudaStep.h"
#include "compiler/DeviceLink.h"
#include "compiler/Flags.h"
#include "compiler/Messages.h"
#include "compiler/MissingFunctions.h"
#include "compiler/Toolkit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Threading.h>
#include <llvm/Support/xxhash.h>

#include <set>

using llvm::append_range;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cucc::driver {
namespace {

using cudafe::Product;

/// How far the command takes its inputs, in the order of the phases. The goals up to Object make
/// one output from each source.
enum class Goal : uint8_t {
  Rule,
  Preprocessed,
  Source,
  Ptx,
  Image,
  Object,
  LinkedImage,
  DeviceLink,
  Archive,
  Link
};

struct GoalOption {
  Option option;
  Goal goal;
  Product product;          ///< What the front end makes of a .cu file.
  StringRef extension = ""; ///< The extension of each source's default output.
};

/// If several of these options are given, the first row wins.
constexpr GoalOption kGoalOptions[] = {
    {Option::Dependencies, Goal::Rule, Product::Nothing},
    {Option::UserDependencies, Goal::Rule, Product::Nothing},
    {Option::Preprocess, Goal::Preprocessed, Product::Preprocessed},
    {Option::Cuda, Goal::Source, Product::Source, ".cpp"},
    {Option::Ptx, Goal::Ptx, Product::Ptx, ".ptx"},
    {Option::Cubin, Goal::Image, Product::Ptx, ".cubin"},
    {Option::Fatbin, Goal::Image, Product::Ptx, ".fatbin"},
    {Option::Compile, Goal::Object, Product::Object, ".o"},
    {Option::DeviceC, Goal::Object, Product::Object, ".o"},
    {Option::DeviceW, Goal::Object, Product::Object, ".o"},
    {Option::DeviceLink, Goal::DeviceLink, Product::Object},
    {Option::Lib, Goal::Archive, Product::Object},
};

GoalOption chooseGoal(const CommandLine &commandLine) {
  for (const GoalOption &row : kGoalOptions)
    if (commandLine.has(row.option))
      return row.goal == Goal::Image && commandLine.has(Option::DeviceLink)
                 ? GoalOption{row.option, Goal::LinkedImage, Product::Object, row.extension}
                 : row;
  return {Option::Link, Goal::Link, Product::Object};
}

struct Input {
  std::string path;
  /// "cu", "ptx", or a value of the host compiler's -x. It is empty for an object or a library.
  std::string language;

  bool isLinkable() const { return language.empty(); }
  bool isHostSource() const { return !llvm::is_contained({"", "cu", "ptx"}, language); }
};

/// Returns the language that the name of `file` implies, as in Input, or nothing if it implies
/// none.
std::optional<std::string> languageOf(StringRef file) {
  if (path::filename(file).contains(".so."))
    return "";
  return llvm::StringSwitch<std::optional<std::string>>(path::extension(file))
      .Cases({".o", ".obj", ".a", ".so", ".lo", ".lib"}, "")
      .Case(".cu", "cu")
      .Case(".c", "c")
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".C"}, "c++")
      .Case(".i", "cpp-output")
      .Case(".ii", "c++-cpp-output")
      .Case(".s", "assembler")
      .Case(".S", "assembler-with-cpp")
      .Cases({".ptx", ".cubin", ".fatbin"}, "ptx")
      .Default(std::nullopt);
}

Input classify(const std::string &file, const std::optional<std::string> &named) {
  const std::optional<std::string> implied = languageOf(file);
  if (named && implied != "")
    return {file, *named};
  if (implied)
    return {file, *implied};
  const StringRef extension = path::extension(file);
  if (extension == ".ltoir" || extension == ".optixir")
    refuse("'" + file + "' is not supported: only NVIDIA's tools read its format");
  if (extension == ".cup")
    refuse("'" + file + "' is not supported: preprocessed CUDA holds only the device's side");
  refuse("cannot tell what kind of file '" + file + "' is; -x names a language");
}

std::string joinPath(StringRef directory, const llvm::Twine &name) {
  llvm::SmallString<256> joined(directory);
  path::append(joined, name);
  return joined.str().str();
}

std::string withExtension(StringRef file, StringRef extension) {
  llvm::SmallString<256> changed(file);
  path::replace_extension(changed, extension);
  return changed.str().str();
}

Strings programCommand(const CommandLine &commandLine, StringRef program) {
  Strings command{path::is_absolute(program) ? program.str() : joinPath(".", program)};
  append_range(command, commandLine.values(Option::RunArguments));
  return command;
}

class Planner {
public:
  Planner(const CommandLine &commandLine, const std::string &prefix)
      : commandLine(commandLine), chosen(chooseGoal(commandLine)),
        common(makeCommonJob(commandLine, prefix)), keeps(keepsIntermediates(commandLine)) {}

  Plan run();

private:
  enum Stage : uint8_t { kRead, kCompile, kFinish, kDeviceLink, kLink, kStageCount };

  std::vector<Input> readInputs();
  /// Refuses an output that would overwrite an input or another output.
  void checkOutputs(llvm::ArrayRef<Input> inputs) const;
  void add(Stage stage, Step step) { plan.stages[stage].push_back(std::move(step)); }

  std::string defaultOutput(const llvm::Twine &name) const;
  std::string namedOutput(const llvm::Twine &defaultName) const;
  std::string outputFor(const Input &input);
  std::string keptStem(const Input &input) const;
  std::string intermediate(const Input &input, StringRef extension);
  std::optional<MakeRule> ruleFor(const Input &input, const std::string &output) const;
  Strings ruleFlags(const MakeRule &rule) const;

  void addCuda(const Input &input, const std::string &output);
  void addPtx(const Input &input, const std::string &output);
  void addHost(const Input &input, const std::string &output);
  void addLastStep(Strings objects);
  /// Hides NVIDIA's include directories in the environment, and notes each one that is dropped.
  void dropOtherToolkitHeaders() const;

  const CommandLine &commandLine;
  const GoalOption chosen;
  const Goal goal = chosen.goal;
  const cudafe::Job common;
  const bool keeps;
  llvm::StringSet<> intermediates;
  bool storesPtx = false;
  Plan plan;
};

Plan Planner::run() {
  plan.stages.resize(kStageCount);
  std::vector<Input> inputs = readInputs();
  Strings objects;
  for (const Input &input : inputs) {
    if (input.isLinkable()) {
      objects.push_back(input.path);
      continue;
    }
    objects.push_back(outputFor(input));
    if (input.language == "cu")
      addCuda(input, objects.back());
    else if (input.language == "ptx")
      addPtx(input, objects.back());
    else
      addHost(input, objects.back());
  }
  // With a missing source the host compiler fails or only answers a question, which the link would
  // answer again.
  const auto isMissing = [&](const Input &input) {
    return input.isHostSource() && !fs::exists(input.path) && plan.stages[kRead].empty() &&
           !commandLine.has(Option::DryRun, Option::Clean);
  };
  if (goal > Goal::Object && llvm::none_of(inputs, isMissing))
    addLastStep(objects);
  checkOutputs(inputs);
  if (!llvm::all_of(inputs, std::mem_fn(&Input::isLinkable)))
    dropOtherToolkitHeaders();

  // -M and -E may write to the standard output, so their steps run one at a time.
  unsigned threads = std::stoul(commandLine.last(Option::Threads).value_or("0"));
  if (goal > Goal::Preprocessed)
    plan.parallelSteps = llvm::hardware_concurrency(threads).compute_thread_count();
  return std::move(plan);
}

std::vector<Input> Planner::readInputs() {
  std::vector<Input> inputs;
  for (const std::string &file : commandLine.values(Option::Input)) {
    Input &input = inputs.emplace_back(classify(file, commandLine.last(Option::Language)));
    if (file == "-") {
      // The front end reads its input twice, so the standard input is saved first.
      input.path = intermediate({"stdin", ""}, "." + input.language);
      add(kRead, makeCopyStep(file, input.path, CopyAs::Text));
    } else if (!commandLine.has(Option::DryRun, Option::Clean) && !input.isHostSource()) {
      // The host compiler reports a missing source of its own. Projects ask it for its version with
      // `nvcc .c -Xcompiler --version`.
      std::error_code error = fs::is_directory(file) ? make_error_code(std::errc::is_a_directory)
                                                     : fs::access(file, fs::AccessMode::Exist);
      if (error)
        refuse("cannot read '" + file + "': " + error.message());
    }
    if (input.language == "ptx" && goal < Goal::Image)
      refuse("'" + file + "' is PTX, which is past the requested phase");
    if (input.language != "cu" && input.language != "ptx" && goal >= Goal::Source &&
        goal <= Goal::Image)
      refuse("'" + file + "' is not CUDA source; use -x cu if it is");
  }
  if (inputs.empty() && (goal <= Goal::Object || !commandLine.has(Option::Library)))
    refuse("no input files; see --help");

  auto sources = llvm::count_if(inputs, [](const Input &in) { return !in.isLinkable(); });
  bool namesRule = commandLine.has(Option::DependencyOutput, Option::Output) &&
                   commandLine.has(Option::Dependencies, Option::UserDependencies,
                                   Option::DependenciesToo, Option::UserDependenciesToo);
  if (sources > 1 && (namesRule || (goal <= Goal::Object && commandLine.has(Option::Output))))
    refuse("several sources cannot share the one file that -o or -MF names");
  return inputs;
}

void Planner::dropOtherToolkitHeaders() const {
  std::set<std::string> dropped;
  for (const Strings &directories :
       {droppedIncludeDirectories(commandLine), hideOtherToolkitHeaders()})
    dropped.insert(directories.begin(), directories.end());
  if (!commandLine.has(Option::NoWarnings))
    for (const std::string &directory : dropped)
      printMessage("note", "ignoring the include directory '" + directory +
                               "', whose CUDA headers would hide cucc's");
}

void Planner::checkOutputs(llvm::ArrayRef<Input> inputs) const {
  llvm::StringSet<> written;
  std::set<fs::UniqueID> read;
  fs::UniqueID id;
  for (const Input &input : inputs)
    if (fs::is_regular_file(input.path) && !fs::getUniqueID(input.path, id))
      read.insert(id);
  for (const std::vector<Step> &stage : plan.stages)
    for (const Step &step : stage)
      for (const std::string &output : step.outputs) {
        if (!fs::getUniqueID(output, id) && read.contains(id))
          refuse("the output '" + output + "' is also an input");
        if (output != "-" && output != "/dev/null" && !written.insert(output).second)
          refuse("two outputs would both be named '" + output + "'");
      }
}

std::string Planner::defaultOutput(const llvm::Twine &name) const {
  return joinPath(commandLine.last(Option::OutputDirectory).value_or(""), name);
}

std::string Planner::namedOutput(const llvm::Twine &defaultName) const {
  return commandLine.last(Option::Output).value_or(defaultOutput(defaultName));
}

std::string Planner::outputFor(const Input &input) {
  StringRef stem = path::stem(input.path);
  if (goal == Goal::Rule && commandLine.has(Option::DependencyOutput))
    return *commandLine.last(Option::DependencyOutput);
  if (goal <= Goal::Preprocessed)
    return commandLine.last(Option::Output).value_or("-");
  if (goal <= Goal::Object)
    return namedOutput((goal == Goal::Source ? path::filename(input.path) : stem) +
                       chosen.extension);
  // Coverage data is named after the object, which must then be where g++ itself would put it.
  if (llvm::is_contained(common.hostFlags, "--coverage") ||
      llvm::is_contained(common.hostFlags, "-fprofile-arcs"))
    return plan.temporaryFiles.emplace_back(withExtension(namedOutput("a"), "") + "-" + stem.str() +
                                            ".o");
  return intermediate(input, ".o");
}

std::string Planner::keptStem(const Input &input) const {
  return joinPath(commandLine.last(Option::KeepDirectory).value_or(""), path::stem(input.path));
}

std::string Planner::intermediate(const Input &input, StringRef extension) {
  if (keeps && intermediates.insert(keptStem(input) + extension.str()).second)
    return keptStem(input) + extension.str();
  if (plan.temporaryDirectory.empty()) {
    llvm::SmallString<256> model, unique;
    if (commandLine.has(Option::TemporariesBesideObject))
      model = path::parent_path(namedOutput("a"));
    else
      path::system_temp_directory(/*ErasedOnReboot=*/true, model);
    fs::createUniquePath("cucc-%%%%%%%%%%%%", unique, /*MakeAbsolute=*/false);
    plan.temporaryDirectory = joinPath(model, unique);
  }
  // An archive records this file name, so it must be the same on every run. The hash of the path
  // distinguishes a/x.cu from b/x.cu.
  std::string tag = llvm::utohexstr(uint32_t(llvm::xxh3_64bits(input.path)), /*LowerCase=*/true);
  return joinPath(plan.temporaryDirectory, path::stem(input.path) + "-" + tag + extension);
}

std::optional<MakeRule> Planner::ruleFor(const Input &input, const std::string &output) const {
  if (goal != Goal::Rule && !commandLine.has(Option::DependenciesToo, Option::UserDependenciesToo))
    return std::nullopt;
  std::string object = defaultOutput(path::stem(input.path) + ".o");
  // The rule's target is the command's output file, or the object file if the output has no name.
  std::string product = object;
  if (goal > Goal::Object)
    product = commandLine.last(Option::Output).value_or(object);
  else if (goal != Goal::Rule && output != "-")
    product = output;
  const auto target = commandLine.last(Option::DependencyTarget);
  return MakeRule{
      .file =
          goal == Goal::Rule
              ? output
              : commandLine.last(Option::DependencyOutput).value_or(withExtension(product, "d")),
      .target = target ? defaultOutput(*target) : escapeForMake(product),
      .systemHeaders = !commandLine.has(Option::UserDependencies, Option::UserDependenciesToo),
      .phonyTargets = commandLine.has(Option::PhonyTargets)};
}

Strings Planner::ruleFlags(const MakeRule &rule) const {
  const std::string flag = rule.systemHeaders ? "-M" : "-MM";
  Strings flags{goal == Goal::Rule ? flag : flag + "D", "-MT", rule.target, "-MF", rule.file};
  if (rule.phonyTargets)
    flags.emplace_back("-MP");
  return flags;
}

void Planner::addCuda(const Input &input, const std::string &output) {
  cudafe::Job job = common;
  job.input = input.path;
  job.output = output;
  job.product = chosen.product;
  if (goal == Goal::Image) {
    job.output = intermediate(input, ".ptx");
  } else if (goal >= Goal::Object && commandLine.has(Option::ViaSource)) {
    job.product = Product::Source;
    job.output = intermediate(input, ".cu.cpp");
    Strings command = translatedCompileCommand(commandLine, job);
    append_range(command, Strings{"-c", job.output, "-o", output});
    add(kFinish, {command, nullptr, {output}});
  } else if (goal >= Goal::Object && keeps) {
    job.device.keepStem = keptStem(input);
  }
  const std::optional<MakeRule> rule = ruleFor(input, output);
  Step step = makeCudaStep(job, rule, reportsKernels(commandLine));
  step.command = frontEndCommand(commandLine, job);
  if (rule)
    append_range(step.command, ruleFlags(*rule));
  append_range(step.command, Strings{"-o", goal == Goal::Image ? output : job.output});
  if (goal == Goal::Image) {
    step.outputs.insert(step.outputs.begin(), output);
    step.work = [compile = step.work, copy = makeCopyStep(job.output, output, CopyAs::Image).work] {
      return compile() && copy();
    };
  }
  if (commandLine.has(Option::Clean) && !job.device.keepStem.empty())
    append_range(step.outputs, findKeptFiles(job.device.keepStem));
  add(kCompile, std::move(step));
}

void Planner::addPtx(const Input &input, const std::string &output) {
  llvm::file_magic format = llvm::file_magic::unknown;
  std::ignore = llvm::identify_magic(input.path, format);
  if (format == llvm::file_magic::elf_executable || format == llvm::file_magic::elf_relocatable ||
      format == llvm::file_magic::cuda_fatbinary)
    refuse("'" + input.path + "' holds a GPU's machine code; only PTX can run on a CPU");
  storesPtx = goal != Goal::Image;
  add(kCompile, storesPtx ? makeStorePtxStep(input.path, output)
                          : makeCopyStep(input.path, output, CopyAs::Image));
}

void Planner::addHost(const Input &input, const std::string &output) {
  Step step{hostCompileCommand(commandLine, common, input.language), nullptr, {output}};
  if (auto rule = ruleFor(input, output)) {
    append_range(step.command, ruleFlags(*rule));
    if (goal != Goal::Rule)
      step.outputs.push_back(rule->file);
  }
  step.command.push_back(input.path);
  if (goal != Goal::Rule)
    append_range(step.command, Strings{goal == Goal::Preprocessed ? "-E" : "-c", "-o", output});
  add(kCompile, std::move(step));
}

void Planner::addLastStep(Strings objects) {
  const Strings deviceInputs = findDeviceInputs(commandLine, objects);
  const bool linksPtx = goal != Goal::Archive && !commandLine.has(Option::RelocatableLink) &&
                        (storesPtx || llvm::any_of(deviceInputs, mayHoldPtx));
  // A shared library may find its functions in another one.
  const bool mayLackFunctions =
      goal != Goal::Archive && !commandLine.has(Option::RelocatableLink, Option::Shared) &&
      (common.device.relocatable || llvm::any_of(deviceInputs, mayHaveOptionalFunctions));
  if (goal == Goal::LinkedImage) {
    add(kLink, makeLinkImageStep(deviceInputs, namedOutput("a_dlink" + chosen.extension)));
  } else if (goal == Goal::DeviceLink && linksPtx) {
    add(kLink, makeLinkPtxStep(common, deviceInputs, namedOutput("a_dlink.o")));
  } else if (goal == Goal::DeviceLink && mayLackFunctions) {
    add(kLink, makeMissingFunctionsStep(deviceInputs, namedOutput("a_dlink.o"), Packaging::Object));
  } else if (goal == Goal::DeviceLink) {
    // The host linker links all other device code, but build systems expect this object to exist.
    std::string output = namedOutput("a_dlink.o");
    add(kLink,
        {{common.hostCompiler, "-c", "-x", "c", "/dev/null", "-o", output}, nullptr, {output}});
  } else if (goal == Goal::Archive) {
    std::string output = namedOutput("a.a");
    Step step{{commandLine.last(Option::Archiver).value_or("ar"), "crD"}, nullptr, {}};
    append_range(step.command, commandLine.values(Option::ArchiverOptions));
    step.command.push_back(output);
    append_range(step.command, objects);
    // An existing archive holds the user's other objects, so a failure must not delete it.
    if (!fs::exists(output) || commandLine.has(Option::Clean))
      step.outputs.push_back(output);
    add(kLink, std::move(step));
  } else {
    std::string output = namedOutput("a.out");
    if (linksPtx) {
      objects.push_back(intermediate({"a_dlink", ""}, ".o"));
      add(kDeviceLink, makeLinkPtxStep(common, deviceInputs, objects.back()));
    }
    Strings command = linkCommand(commandLine, common, objects, output);
    if (mayLackFunctions) {
      command.push_back(intermediate({"a_dlink", ""}, ".a"));
      add(kDeviceLink, makeMissingFunctionsStep(deviceInputs, command.back(), Packaging::Archive));
    }
    add(kLink, {command, nullptr, {output}});
    if (commandLine.has(Option::Run))
      plan.program = programCommand(commandLine, output);
  }
}

} // namespace

Plan makePlan(const CommandLine &commandLine, const std::string &prefix) {
  // If the only input of -run is an executable, there is nothing to build.
  Strings inputs = commandLine.values(Option::Input);
  // nvcc hands the name to a shell, so Meson puts it in quotes.
  const StringRef program = inputs.size() == 1 ? StringRef(inputs[0]).trim('"') : "";
  if (commandLine.has(Option::Run) && fs::can_execute(program) &&
      !commandLine.has(Option::Language) && !languageOf(program)) {
    Plan plan;
    plan.program = programCommand(commandLine, program);
    return plan;
  }
  return Planner(commandLine, prefix).run();
}

} // namespace cucc::driver
