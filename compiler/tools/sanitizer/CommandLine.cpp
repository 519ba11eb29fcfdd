#include "compiler/tools/sanitizer/CommandLine.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace cucc::sanitizer {
namespace {

struct Option {
  StringLiteral names;  ///< The option's spellings, separated by spaces.
  StringLiteral values; ///< Choices with '|' between them, a placeholder in capitals, or none.
  StringLiteral help;   ///< Empty if the option is accepted but has no effect.
  /// Applies the option, and returns whether `value` is valid.
  bool (*apply)(CommandLine &, StringRef value) = nullptr;
};

template <Check kCheck> bool setCheck(CommandLine &line, StringRef value) {
  line.options.checks = (line.options.checks & ~kCheck) | (value == "no" ? 0U : kCheck);
  return true;
}

bool addTool(CommandLine &line, StringRef tool) {
  line.options.checks |= StringSwitch<Check>(tool)
                             .Case("memcheck", kMemcheck)
                             .Case("racecheck", kRacecheck)
                             .Case("initcheck", kInitcheck)
                             .Default(kSynccheck);
  return true;
}

template <auto kField> bool setNumber(CommandLine &line, StringRef value) {
  return to_integer(value, line.options.*kField, 10);
}

template <auto kField> bool setText(CommandLine &line, StringRef value) {
  line.*kField = value;
  return true;
}

template <auto kField> bool setFlag(CommandLine &line, StringRef value) {
  line.*kField = value != "no";
  return true;
}

template <bool kExcludes> bool addFilters(CommandLine &line, StringRef value) {
  while (!value.empty()) {
    auto [key, rest] = value.split('=');
    const auto match = StringSwitch<std::optional<Filter::Match>>(key)
                           .Cases({"kne", "kernel_name"}, Filter::kName)
                           .Cases({"kns", "kernel_substring"}, Filter::kSubstring)
                           .Case("regex", Filter::kRegex)
                           .Default(std::nullopt);
    // A regular expression may hold commas, so it comes last.
    const auto [text, more] =
        match == Filter::kRegex ? std::pair(rest, StringRef()) : rest.split(',');
    if (!match || text.empty() || (match == Filter::kRegex && !Regex(text).isValid()))
      return false;
    line.options.filters.push_back({kExcludes, *match, text.str()});
    value = more;
  }
  return true;
}

/// Expands %p, %q{NAME} and %%.
template <auto kField> bool setFile(CommandLine &line, StringRef pattern) {
  std::string &name = line.*kField = "";
  while (!pattern.empty()) {
    if (pattern.consume_front("%p")) {
      name += std::to_string(sys::Process::getProcessId());
    } else if (pattern.consume_front("%q{")) {
      const std::optional<std::string> value = sys::Process::GetEnv(pattern.split('}').first);
      if (!value || !pattern.contains('}'))
        return false;
      name += *value;
      pattern = pattern.split('}').second;
    } else {
      name += pattern.front();
      pattern = pattern.drop_front(pattern.starts_with("%%") ? 2 : 1);
    }
  }
  return !name.empty();
}

constexpr Option kOptions[] = {
    {"--tool", "memcheck|racecheck|initcheck|synccheck",
     "Run only this tool. May be repeated. Default: all four", addTool},
    {"--leak-check", "full|no", "Report memory that is never freed. Default: no", setCheck<kLeaks>},
    {"--report-api-errors", "all|explicit|no", "Report CUDA calls that fail. Default: no",
     setCheck<kApiErrors>},
    {"--check-api-memory-access", "yes|no",
     "Report copies to the host of bytes that were never written. Default: no",
     setCheck<kCopiesToHost>},
    {"--error-exitcode", "NUMBER", "The status after an error, or 0 for the program's. Default: 1",
     [](CommandLine &line, StringRef value) {
       return to_integer(value, line.errorExitCode, 10) && line.errorExitCode < 256;
     }},
    {"--check-exit-code", "yes|no", "Otherwise exit with the program's status. Default: yes",
     setFlag<&CommandLine::checksExitCode>},
    {"--require-cuda-init", "yes|no", "Fail if no process uses cucc's runtime. Default: yes",
     setFlag<&CommandLine::requiresCuda>},
    {"--log-file", "FILE", "Write the reports here. %p is the process id, %q{NAME} a variable",
     setFile<&CommandLine::logFile>},
    {"--sarif", "FILE", "Also write them here, as SARIF 2.1.0", setFile<&CommandLine::sarifFile>},
    {"--kernel-name --kernel-regex", "FILTER",
     "Check only these kernels: kne=NAME, kns=SUBSTRING or regex=PATTERN", addFilters<false>},
    {"--kernel-name-exclude --kernel-regex-exclude", "FILTER", "Do not check these kernels",
     addFilters<true>},
    {"--launch-skip -s", "NUMBER", "Leave this many of their first launches unchecked",
     setNumber<&Options::launchSkip>},
    {"--launch-count -c", "NUMBER", "Check only this many launches",
     setNumber<&Options::launchCount>},
    {"--print-limit", "NUMBER", "Print at most this many reports, or all for 0. Default: 100",
     [](CommandLine &line, StringRef value) { return to_integer(value, line.printLimit, 10); }},
    {"--prefix", "TEXT", "Start each line with this", setText<&CommandLine::prefix>},
    {"--help -h", "", "Print this text", setFlag<&CommandLine::wantsHelp>},
    {"--version -V -v", "", "Print the version", setFlag<&CommandLine::wantsVersion>},

    {"--target-processes", "all|application-only", ""},
    {"--racecheck-report", "analysis|hazard|all", ""},
    {"--initcheck-address-space", "global|shared|all", ""},
    {"--track-stream-ordered-races", "all|use-after-free|use-before-alloc|no", ""},
    {"--show-backtrace", "yes|host|device|no", ""},
    {"--print-level", "info|warn|error|fatal", ""},
    {"--demangle", "full|simple|no", ""},
    {"--destroy-on-device-error", "context|kernel", ""},
    {"--check-device-heap --check-warpgroup-mma "
     "--force-blocking-launches "
     "--strip-paths --racecheck-memcpy-async --racecheck-continue-on-deadlock",
     "yes|no", ""},
    {"--padding --num-callers-host --num-callers-device --num-cuda-barriers --launch-timeout "
     "--max-connections --force-synchronization-limit --racecheck-num-workers "
     "--racecheck-deadlock-timeout",
     "NUMBER", ""},
    {"--quiet -q", "", ""},
};

Error apply(const Option &option, StringRef name, StringRef value, CommandLine &line) {
  const bool isChoice = option.values.contains('|');
  if ((isChoice && !is_contained(split(option.values, '|'), value)) ||
      (option.apply && !option.apply(line, value)))
    return createStringError(
        formatv("'{0}' is not a value for {1} {2}", value, name, option.values).str());
  return Error::success();
}

} // namespace

Expected<CommandLine> parseCommandLine(ArrayRef<const char *> arguments) {
  CommandLine line;
  while (!arguments.empty() && arguments.front()[0] == '-') {
    const StringRef argument = arguments.consume_front();
    if (argument == "--")
      break;
    auto [name, value] = argument.split('=');
    const auto *option = find_if(kOptions, [name = name](const Option &each) {
      return is_contained(split(each.names, ' '), name);
    });
    if (option == std::end(kOptions))
      return createStringError("unsupported option '" + name + "'; --help lists the options");
    // A yes|no option without a value means "yes".
    const bool isSwitch = option->values == "yes|no";
    if (!option->values.empty() && !argument.contains('=')) {
      if (isSwitch && (arguments.empty() || !is_contained({"yes", "no"}, StringRef(arguments[0]))))
        value = "yes";
      else if (arguments.empty())
        return createStringError(name + " needs a value: " + option->values);
      else
        value = arguments.consume_front();
    }
    if (Error error = apply(*option, name, value, line))
      return error;
  }
  if (!(line.options.checks & kAllTools))
    line.options.checks |= kAllTools;
  line.program = arguments;
  if (line.program.empty() && !line.wantsHelp && !line.wantsVersion)
    return createStringError("no program to run; --help lists the options");
  return line;
}

void printHelp(StringRef command, raw_ostream &out) {
  out << "Usage: " << command << " [options] program [arguments]\n\n"
      << "Runs a program that cucc built, and the processes that it starts, with checks for bad\n"
         "addresses, races in shared memory, uninitialised values and wrong synchronisation.\n\n";
  std::string ignored;
  for (const Option &option : kOptions)
    if (option.help.empty())
      ignored += (" " + option.names).str();
    else
      out << formatv("  {0} {1}\n      {2}\n", join(split(option.names, ' '), ", "), option.values,
                     option.help);
  out << "\nAccepted, with no effect:\n";
  for (StringRef name : split(StringRef(ignored).ltrim(), ' '))
    out << "  " << name << '\n';
}

} // namespace cucc::sanitizer
