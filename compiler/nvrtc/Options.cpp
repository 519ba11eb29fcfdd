// NVRTC accepts the options that Options.def marks. Its syntax differs from nvcc's: a space may
// replace the '=', and values are never split at commas.
#include "compiler/nvrtc/Options.h"

#include "compiler/Toolkit.h"
#include "cudafe/support/CudaDecls.h"

#include <dlfcn.h>

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cucc::nvrtc {
namespace {

using driver::Form, driver::Nvrtc, driver::OptionInfo;

std::string findPrefix() {
  Dl_info library{};
  dladdr(reinterpret_cast<void *>(&readOptions), &library);
  llvm::SmallString<128> file;
  std::ignore = fs::real_path(library.dli_fname, file);
  return path::parent_path(path::parent_path(file)).str();
}

// The prefix is found when this library is loaded, because the library's path may be relative and
// the program may later change directory.
const std::string kPrefix = findPrefix();

/// The capabilities that CUDA 13 has beyond our newest. Code for them is compiled as for that one.
constexpr abi::Capability kLaterCapabilities[] = {86, 87, 88, 89, 90, 100, 103, 110, 120, 121};

const OptionInfo *findOption(StringRef name) {
  for (const OptionInfo &info : driver::kOptions)
    if (info.nvrtc != Nvrtc::Refuses && info.isSpelled(name))
      return &info;
  return nullptr;
}

/// Returns the option that `word` begins with, and leaves its value in `word`.
const OptionInfo *takeOption(StringRef &word) {
  StringRef name = word.substr(0, word.find_first_of("= "));
  // A one-letter option may be joined to its value.
  if (!findOption(name))
    name = word.take_front(2);
  word = word.drop_front(name.size()).ltrim("= ");
  return findOption(name);
}

class Reader {
public:
  Options read(std::span<const char *const> words) {
    parse(words);
    options.words.assign(words.begin(), words.end());
    cudafe::Job &job = options.job;
    job.prefix = "/cucc-prefix";
    job.product = cudafe::Product::Ptx;
    job.program.emplace().prefixOnDisk = kPrefix;
    job.program->searchesBesideSource = !last("no-source-include");
    job.program->defaultsToDevice = last("device-as-default-execution-space").has_value();
    options.wantsPrecompiledHeaders = last("pch") || last("create-pch") || last("use-pch");
    job.program->instantiatesInPreamble =
        options.wantsPrecompiledHeaders && isTrue("instantiate-templates-in-pch", true);
    job.extendedLambda = job.relaxedConstexpr = true;
    job.standard =
        "gnu" + std::max<StringRef>(last("std").value_or("c++17"), "c++14").substr(1).str();
    job.lineInfo = last("generate-line-info") || last("device-debug");
    job.suppressWarnings = last("disable-warnings").has_value();
    job.device.debug = last("device-debug") && !last("dopt");
    options.wantsLtoIr = last("dlink-time-opt") || last("gen-opt-lto");
    job.device.relocatable = last("device-c") || options.wantsLtoIr ||
                             (!last("device-w") && isTrue("relocatable-device-code", false));
    job.device.contractMultiplyAdd = isTrue("fmad", true);
    job.device.fastMath = last("use_fast_math").has_value();
    job.device.flushDenormals = isTrue("ftz", job.device.fastMath);
    if (last("device-c") && last("device-w"))
      refuse("--device-c and --device-w exclude each other");
    if (last("extensible-whole-program") && job.device.relocatable)
      refuse("--extensible-whole-program cannot be combined with relocatable device code");
    if (auto name = last("gpu-architecture"))
      readArchitecture(*name);
    defineOwnMacros();
    readRepeatedOptions();
    return std::move(options);
  }

private:
  void refuse(const llvm::Twine &reason) {
    options.isValid = false;
    options.log += ("nvrtc: error: " + reason + "\n").str();
  }

  void warn(const llvm::Twine &text) {
    if (!last("disable-warnings"))
      options.log += ("nvrtc: warning: " + text + "\n").str();
  }

  void parse(std::span<const char *const> words) {
    for (size_t i = 0; i < words.size(); ++i) {
      const StringRef word = StringRef(words[i]).trim();
      if (word.empty())
        continue;
      StringRef value = word;
      const OptionInfo *info = takeOption(value);
      const bool takesValue = info && info->form != Form::Flag;
      if (takesValue && value.empty() && i + 1 < words.size())
        value = words[++i];
      if (info && info->form == Form::Paths && value.empty())
        continue;
      if (!info || takesValue == value.empty())
        return refuse("the option '" + word + "' is not supported");
      if (const std::string problem = info->problemWith(value); !problem.empty())
        return refuse(problem);
      given.emplace_back(info->longName, value);
    }
  }

  std::optional<StringRef> last(StringRef longName) const {
    for (const auto &[name, value] : llvm::reverse(given))
      if (name == longName)
        return value;
    return std::nullopt;
  }

  bool isTrue(StringRef longName, bool otherwise) const {
    const std::optional<StringRef> value = last(longName);
    return value ? *value == "true" : otherwise;
  }

  void readArchitecture(StringRef name) {
    StringRef digits = name;
    const bool isReal = digits.consume_front("sm_");
    abi::Capability number = 0;
    if (!(isReal || digits.consume_front("compute_")) || digits.consumeInteger(10, number) ||
        !(digits.empty() || (digits == "a" && number >= 90) || (digits == "f" && number >= 100)) ||
        !(llvm::is_contained(abi::kCapabilities, number) ||
          llvm::is_contained(kLaterCapabilities, number)))
      return refuse("unknown architecture '" + name + "'; expected one like sm_80 or compute_80");
    if (number / 10 > abi::kNewestCapability / 10)
      warn("compiling for compute_" + llvm::Twine(abi::kNewestCapability) +
           ", the CPU device's architecture, in place of " + name);
    options.job.device.architecture = std::min(number, abi::kNewestCapability) * 10;
    options.wantsCubin = isReal && !last("dlink-time-opt");
  }

  void undefine(StringRef name) { options.directives += "#undef " + name.str() + "\n"; }
  void define(StringRef head, StringRef body) {
    undefine(head.split('(').first);
    options.directives += ("#define " + head + " " + body + "\n").str();
  }

  void defineOwnMacros() {
    const codegen::DeviceOptions &device = options.job.device;
    const std::pair<StringRef, bool> zeroOrOne[] = {
        {"__CUDA_FTZ", device.flushDenormals},
        {"__CUDA_PREC_DIV", isTrue("prec-div", !device.fastMath)},
        {"__CUDA_PREC_SQRT", isTrue("prec-sqrt", !device.fastMath)},
        {"__USE_FAST_MATH__", device.fastMath}};
    for (const auto &[name, value] : zeroOrOne)
      define(name, value ? "1" : "0");
    const std::pair<StringRef, bool> definedOrNot[] = {
        {"__CUDACC_EWP__", last("extensible-whole-program").has_value()},
        {"__CUDACC_RTC_FLOAT128__", last("device-float128").has_value()},
        {"__CUDACC_RTC_INT128__", last("device-int128").has_value()},
        {"__CUDACC_RTC_MINIMAL__", last("minimal").has_value()},
        {"__NV_BUILTIN_INITIALIZER_LIST", isTrue("builtin-initializer-list", true)},
        {"__NV_BUILTIN_MOVE_FORWARD", isTrue("builtin-move-forward", true)}};
    for (const auto &[name, isDefined] : definedOrNot)
      if (isDefined)
        define(name, "1");
    if (last("std") == "c++03" || last("std") == "c++11")
      define("CUCC_CPLUSPLUS", last("std") == "c++03" ? "199711L" : "201103L");
  }

  /// Our headers are always searched, and NVIDIA's would hide them.
  static bool namesToolkit(StringRef directory) {
    return driver::holdsOtherToolkitHeaders(directory) ||
           fs::equivalent(directory, kPrefix + "/include") ||
           fs::equivalent(directory, kPrefix + "/include/cccl");
  }

  void readRepeatedOptions() {
    cudafe::Job &job = options.job;
    std::string includes = "#include \"" + job.prefix + "/include/cucc/nvrtc/optional.h\"\n";
    for (const auto &[name, value] : given) {
      options.configuresHeaders |=
          name == "pre-include" || ((name == "define-macro" || name == "undefine-macro") &&
                                    value != "NDEBUG" && cudafe::configuresHeaders(value));
      if (name == "define-macro")
        define(value.split('=').first, value.contains('=') ? value.split('=').second : "1");
      else if (name == "undefine-macro")
        undefine(value);
      else if (name == "pre-include")
        includes += "#include \"" + value.str() + "\"\n";
      else if (name == "include-path" && !namesToolkit(value))
        job.preprocessorFlags.insert(job.preprocessorFlags.end(), {"-I", value.str()});
      else if (name == "warning-as-error")
        for (StringRef kind : llvm::split(value, ','))
          readWarningKind(kind);
      else if (name == "time" || name == "fdevice-time-trace")
        warn("--" + name + " writes no file");
    }
    options.directives += includes;
  }

  void readWarningKind(StringRef kind) {
    if (kind == "all-warnings")
      options.job.warningsAreErrors = true;
    else if (kind != "reorder" && kind != "deprecated-declarations")
      refuse("--warning-as-error takes all-warnings, reorder or deprecated-declarations, not '" +
             kind + "'");
  }

  /// The long name and the value of each option, in order.
  std::vector<std::pair<StringRef, StringRef>> given;
  Options options;
};

} // namespace

Options readOptions(std::span<const char *const> words) { return Reader().read(words); }

} // namespace cucc::nvrtc
