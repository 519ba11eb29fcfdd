// A recursive-descent parser. After an error the scanner has no more text, so every loop ends and
// no caller has to check.

#include "codegen/ptx/Parser.h"

#include "codegen/ptx/Scanner.h"
#include "cucc/texture_abi.h"

using namespace llvm;

namespace cucc::ptx {
namespace {

constexpr uint64_t kMaxVariableBytes = 1 << 30, kMaxLocalBytes = 512 << 10, kMaxAlignment = 4096;

using Node = decltype(Statement::node);

class Parser : public Scanner {
public:
  using Scanner::Scanner;

  /// Up to the end of the text or, for a `body`, to the brace that closes the first one.
  std::vector<Statement> statements(bool body) {
    std::vector<Statement> found;
    for (int depth = 0; peek() && !(body && depth == 0 && !found.empty());) {
      begin();
      if (std::optional<Node> node = statement()) {
        depth +=
            std::holds_alternative<OpenBrace>(*node) - std::holds_alternative<CloseBrace>(*node);
        found.push_back({taken(), std::move(*node)});
      }
      if (body && depth > 0 && !peek())
        fail("the function does not end");
    }
    return found;
  }

  std::vector<Unit> units() {
    std::vector<Unit> found;
    while (peek()) {
      begin();
      if (accept(".version")) {
        word();
        found.emplace_back();
      } else if (found.empty()) {
        fail("expected '.version'");
      } else {
        topLevel(found.back());
      }
    }
    return found;
  }

private:
  Operand scalar() {
    if (std::optional<Operand> literal = real())
      return *literal;
    if (!atName(/*mayBeNegated=*/true))
      return {Operand::Integer, {}, integer(), false, {}};
    bool negated = accept("!") || accept("-");
    StringRef named = name();
    // Every address is generic here.
    if (named == "generic" && accept("(")) {
      named = name();
      expect(")");
    }
    return {Operand::Name, named, peek() == '+' ? integer() : 0, negated, {}};
  }

  /// Takes scalars separated by commas, and the `closer` after them.
  std::vector<Operand> list(StringRef closer) {
    std::vector<Operand> found;
    if (accept(closer))
      return found;
    do
      found.push_back(scalar());
    while (accept(","));
    return expect(closer), found;
  }

  Operand address() {
    Operand result{Operand::Address, atName() ? word() : StringRef(), 0, false, {}};
    if (result.name.empty() || peek() == '+' || peek() == '-')
      result.bits = integer();
    if (accept(","))
      result.parts = accept("{") ? list("}") : std::vector{scalar()};
    return expect("]"), result;
  }

  Operand operand(bool inCall) {
    if (accept("["))
      return address();
    Operand first = accept(inCall ? "(" : "{")
                        ? Operand{Operand::Vector, {}, 0, false, list(inCall ? ")" : "}")}
                        : scalar();
    return accept("|") ? Operand{Operand::Pair, {}, 0, false, {first, scalar()}} : first;
  }

  /// Appends the dotted modifiers in `first` and in the words that follow it.
  void modifiers(StringRef first, SmallVectorImpl<StringRef> &found) {
    first.split(found, '.', -1, false);
    while (atDirective())
      word().split(found, '.', -1, false);
  }

  RegisterDeclaration registers(ArrayRef<StringRef> attributes) {
    RegisterDeclaration declaration{kB32, 1, {}};
    if (!attributes.empty() && (attributes.front() == "v2" || attributes.front() == "v4"))
      declaration.vectorLength = attributes.consume_front().back() - '0';
    if (const DataType *type = attributes.size() == 1 ? findType(attributes.front()) : nullptr)
      declaration.type = *type;
    else
      fail("expected the registers' type");
    do {
      declaration.names.push_back({name(), std::nullopt});
      if (accept("<")) {
        declaration.names.back().count = unsigned(integerTerm());
        expect(">");
      }
    } while (accept(","));
    return expect(";"), declaration;
  }

  void dimensions(Variable &variable) {
    while (accept("[")) {
      variable.isArray = true;
      variable.count = SaturatingMultiply(variable.count, peek() == ']' ? 0 : integer());
      expect("]");
    }
  }

  void initialiser(Variable &variable) {
    int depth = 0;
    do {
      while (accept("{"))
        ++depth;
      variable.initialiser.push_back(scalar());
      while (depth > 0 && accept("}"))
        --depth;
    } while (depth > 0 && accept(","));
    if (variable.count == 0)
      variable.count = variable.initialiser.size();
    if (depth > 0 || variable.initialiser.size() > variable.count)
      fail("the initialiser does not fit the variable");
  }

  Variable variable(StringRef linkage = "") {
    Variable result;
    result.linkage = linkage;
    bool typed = false, describesPointee = false, isReference = false;
    while (atDirective()) {
      SmallVector<StringRef> words;
      word().split(words, '.', -1, false);
      for (StringRef attribute : words) {
        if (attribute == "align") {
          uint64_t alignment = integer();
          result.alignment = describesPointee ? result.alignment : alignment;
        } else if (const DataType *type = findType(attribute)) {
          result.type = *type;
          typed = type->bits >= 8 || result.space == "reg";
        } else if (attribute == "v2" || attribute == "v4") {
          result.count = attribute.back() - '0';
          result.isArray = true;
        } else if (attribute == "ptr") {
          describesPointee = true;
        } else if (attribute == "attribute" && accept("(")) {
          result.isManaged = acceptWord(".managed");
          skipPast(')');
        } else if (attribute == "texref" || attribute == "surfref") {
          // Its address serves as an object's handle. The runtime fills it in.
          result.type = *findType("b64");
          typed = result.isArray = isReference = true;
        } else if (!is_contained<StringRef>({"global", "const", "shared", "local", "param", "reg"},
                                            attribute)) {
          fail("unsupported directive '." + attribute + "'");
        } else if (!describesPointee) {
          result.space = attribute;
        }
      }
    }
    if (!typed || result.space.empty())
      fail("expected a state space and a type");
    if (!isPowerOf2_64(result.alignment) || result.alignment > kMaxAlignment)
      fail("the alignment must be a power of two, at most " + Twine(kMaxAlignment));
    result.alignment = std::max(result.alignment, PowerOf2Ceil(result.bytes()));
    if (isReference)
      result.count = sizeof(abi::Texture) / result.bytes();
    result.name = name();
    dimensions(result);
    if (!isReference && accept("="))
      initialiser(result);
    const uint64_t most = result.space == "global" ? kMaxVariableBytes : kMaxLocalBytes;
    if (result.count > most || result.bytes() > most)
      fail("a variable in that space may have at most " + Twine(most) + " bytes");
    result.text = taken();
    return result;
  }

  std::vector<Variable> parameters() {
    std::vector<Variable> found;
    if (!accept("(") || accept(")"))
      return found;
    do
      found.push_back(variable());
    while (accept(","));
    return expect(")"), found;
  }

  Routine routine(StringRef linkage, bool isKernel) {
    Routine result;
    result.linkage = linkage;
    result.isKernel = isKernel;
    if (!isKernel)
      result.results = parameters();
    result.name = name();
    result.text = taken();
    result.parameters = parameters();
    // Of the directives that tune a kernel, only the limits on its block have an effect.
    while (atDirective()) {
      if (skipAnnotation())
        continue;
      StringRef directive = word();
      uint64_t product = 1;
      if (directive != ".noreturn")
        do
          product *= integer();
        while (accept(","));
      if (directive == ".maxntid" || directive == ".reqntid")
        result.maxThreads = product;
    }
    if (peek() == '{')
      result.body = statements(/*body=*/true);
    else
      expect(";");
    return result;
  }

  /// Skips debug information and hints, which change no result.
  bool skipAnnotation() {
    if (acceptWord(".loc") || acceptWord(".file"))
      return skipPast('\n'), true;
    if (acceptWord(".section"))
      return skipPast('}'), true;
    return acceptWord(".pragma") && (skipPast(';'), true);
  }

  void topLevel(Unit &unit) {
    if (skipAnnotation())
      return;
    if (acceptWord(".target")) {
      do
        name();
      while (accept(","));
      return;
    }
    if (acceptWord(".address_size"))
      return integer() == 64 ? void() : fail("only 64-bit addresses are supported");
    StringRef linkage;
    for (StringRef choice : {".visible", ".weak", ".extern"})
      linkage = acceptWord(choice) ? choice.drop_front() : linkage;
    if (bool isKernel = acceptWord(".entry"); isKernel || acceptWord(".func"))
      return unit.routines.push_back(routine(linkage, isKernel));
    unit.variables.push_back(variable(linkage));
    expect(";");
  }

  std::optional<Node> directive() {
    if (skipAnnotation())
      return std::nullopt;
    if (accept(".reg")) {
      SmallVector<StringRef> attributes;
      modifiers("", attributes);
      return registers(attributes);
    }
    Variable declared = variable();
    return expect(";"), declared;
  }

  std::optional<Node> labelled(StringRef label) {
    if (acceptWord(".branchtargets"))
      return BranchTargets{label, list(";")};
    // An indirect call's own arguments say all that these do.
    if (acceptWord(".callprototype") || acceptWord(".calltargets"))
      return skipPast(';'), std::nullopt;
    return Label{label};
  }

  std::optional<Node> statement() {
    if (accept(";"))
      return std::nullopt;
    if (accept("{"))
      return OpenBrace{};
    if (accept("}"))
      return CloseBrace{};
    if (peek() == '.')
      return directive();

    Instruction instruction;
    if (accept("@")) {
      bool negated = accept("!");
      instruction.guard = Operand{Operand::Name, name(), 0, negated, {}};
    }
    StringRef first = name();
    if (!instruction.guard && accept(":"))
      return labelled(first);
    instruction.opcode = first.split('.').first;
    modifiers(first.split('.').second, instruction.modifiers);
    if (peek() && peek() != ';') {
      do
        instruction.operands.push_back(operand(instruction.opcode == "call"));
      while (accept(","));
    }
    return expect(";"), instruction;
  }
};

} // namespace

void StatementError::log(raw_ostream &out) const {
  constexpr size_t kMostQuoted = 200;
  out << problem << " in PTX statement '" << statement.take_front(kMostQuoted).rtrim("; \t\r\n")
      << "'";
}

Expected<std::vector<Statement>> parseStatements(StringRef text) {
  Parser parser(text);
  return parser.finish(parser.statements(/*body=*/false));
}

Expected<std::vector<Unit>> parseUnits(StringRef text) {
  Parser parser(text);
  return parser.finish(parser.units());
}

} // namespace cucc::ptx
