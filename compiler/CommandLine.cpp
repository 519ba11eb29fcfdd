// nvcc's syntax fits no option library. It has `-name value` and `-name=value`, the same with two
// dashes and a long name, a few one-letter options joined to their value, and lists that split at
// commas.
#include "compiler/CommandLine.h"

#include "compiler/Messages.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/StringSaver.h>

using llvm::StringRef;

namespace cucc::driver {
namespace {

/// The short options that may be joined to their value, as in -DNAME.
constexpr StringRef kJoinableLetters = "DUILlOt";
constexpr unsigned kMaxOptionsFileDepth = 15;

struct Match {
  const OptionInfo *info = nullptr;
  std::optional<StringRef> value;
};

Match findOption(StringRef word) {
  auto [name, value] = word.split('=');
  for (const OptionInfo &info : kOptions)
    if (info.option != Option::NvrtcOnly && info.isSpelled(name))
      return {&info, name == word ? std::nullopt : std::optional(value)};
  if (kJoinableLetters.contains(word[1]))
    return {findOption(word.take_front(2)).info, word.drop_front(2)};
  return {};
}

/// Splits `text` at each of `separators` that is neither within double quotes nor escaped by a
/// backslash. Empty pieces are dropped.
Strings splitUnprotected(StringRef text, StringRef separators) {
  Strings pieces(1);
  bool quoted = false, escaped = false;
  for (char c : text) {
    if (!quoted && !escaped && separators.contains(c))
      pieces.emplace_back();
    else
      pieces.back() += c;
    quoted ^= c == '"' && !escaped;
    escaped = c == '\\' && !escaped;
  }
  llvm::erase(pieces, "");
  return pieces;
}

std::string unescape(StringRef text, bool keepQuotes) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 1 < text.size())
      plain += text[++i];
    else if (keepQuotes || text[i] != '"')
      plain += text[i];
  }
  return plain;
}

std::string escape(StringRef text, StringRef special) {
  std::string escaped;
  for (char c : text) {
    if (c == '\\' || special.contains(c))
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

Strings splitShellWords(StringRef text) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

Strings splitValue(const OptionInfo &info, StringRef text) {
  const Form form = info.form;
  // A path that exists is taken whole, even if it has commas or quotes.
  if (!info.isList() || (form == Form::Paths && llvm::sys::fs::exists(text)))
    return {text.str()};
  Strings values;
  for (const std::string &piece : splitUnprotected(text, ",")) {
    std::string item = unescape(piece, form != Form::Paths);
    llvm::append_range(values, form == Form::Words ? splitShellWords(item) : Strings{item});
  }
  return values;
}

Strings wordsInEnvironment(StringRef variable) {
  return splitUnprotected(llvm::sys::Process::GetEnv(variable).value_or(""), " \t\r\n");
}

std::string synopsis(const OptionInfo &info) {
  std::string text = info.longSpelling();
  if (!info.shortName.empty())
    text += ", -" + std::string(info.shortName);
  if (!info.value.empty())
    text += " <" + StringRef(info.value).rtrim('|').str() + (info.isList() ? ">,..." : ">");
  return text;
}

} // namespace

CommandLine::CommandLine(Strings words) {
  parse(llvm::to_vector(llvm::concat<std::string>(wordsInEnvironment("NVCC_PREPEND_FLAGS"), words,
                                                  wordsInEnvironment("NVCC_APPEND_FLAGS"))),
        0);
  if (!has(Option::ForwardToCompiler, Option::ForwardToLinker, Option::ForwardToBoth))
    for (const std::string &unknown : values(Option::Unknown))
      refuse("unknown option '" + unknown + "'");
}

void CommandLine::parse(llvm::ArrayRef<std::string> words, unsigned depth) {
  while (!words.empty()) {
    StringRef word = words.consume_front();
    if (word.empty())
      continue;
    if (word.size() == 1 || !word.starts_with("-")) {
      arguments.push_back({Option::Input, word.str()});
      continue;
    }
    auto [info, value] = findOption(word);
    if (!info) {
      arguments.push_back({Option::Unknown, word.str()});
      continue;
    }
    if (info->option == Option::Refused)
      refuse("option '" + word + "' is not supported: " + info->help);
    if (info->form == Form::Flag && value)
      refuse("option '" + info->longSpelling() + "' takes no value");
    if (info->form != Form::Flag && !value) {
      if (words.empty())
        refuse("option '" + word + "' needs a value");
      value = words.consume_front();
    }
    for (std::string &item : splitValue(*info, value.value_or(""))) {
      if (const std::string problem = info->problemWith(item); !problem.empty())
        refuse(problem);
      if (info->option == Option::OptionsFile)
        parseFile(item, depth + 1);
      else
        arguments.push_back({info->option, std::move(item)});
    }
  }
}

void CommandLine::parseFile(const std::string &path, unsigned depth) {
  if (depth > kMaxOptionsFileDepth)
    refuse("options files nest too deeply at '" + path + "'");
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    refuse("cannot read options file '" + path + "': " + file.getError().message());
  StringRef text = (*file)->getBuffer();
  text.consume_front("\xEF\xBB\xBF"); // UTF-8's byte order mark.
  parse(splitShellWords(text), depth);
}

std::vector<Argument> CommandLine::all(std::initializer_list<Option> options) const {
  std::vector<Argument> found;
  llvm::copy_if(arguments, std::back_inserter(found),
                [&](const Argument &given) { return llvm::is_contained(options, given.option); });
  return found;
}

Strings CommandLine::values(Option option) const {
  Strings found;
  for (Argument &argument : all({option}))
    found.push_back(std::move(argument.value));
  return found;
}

std::optional<std::string> CommandLine::last(Option option) const {
  Strings found = values(option);
  return found.empty() ? std::nullopt : std::optional(found.back());
}

std::string spell(const Argument &argument) {
  const OptionInfo &info = *llvm::find_if(
      kOptions, [&](const OptionInfo &each) { return each.option == argument.option; });
  if (info.form == Form::Flag)
    return info.longSpelling();
  const std::string item =
      info.form == Form::Words ? escape(argument.value, " \t\"'") : argument.value;
  return info.longSpelling() + "=" + (info.isList() ? escape(item, ",\"") : item);
}

void printHelp(llvm::raw_ostream &out) {
  out << "Usage: cucc [options] file...\n\n"
         "Compiles CUDA for CPUs, with nvcc's options. Where no short name is shown, it is the\n"
         "long name with one dash.\n\nOptions:\n";
  constexpr size_t kColumn = 44;
  Option previous = Option::Input;
  for (const OptionInfo &info : kOptions) {
    if (info.option == Option::NvrtcOnly)
      continue;
    if (info.option == Option::NoEffect && previous != info.option)
      out << "\nAccepted, with no effect on a CPU:\n";
    if (info.option == Option::Refused && previous != info.option)
      out << "\nRefused:\n";
    previous = info.option;
    std::string line = "  " + synopsis(info);
    if (!info.help.empty())
      line += line.size() < kColumn ? std::string(kColumn - line.size(), ' ')
                                    : "\n" + std::string(kColumn, ' ');
    out << line << info.help << '\n';
  }
}

} // namespace cucc::driver
