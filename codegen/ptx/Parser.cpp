// A recursive-descent parser for PTX. After the first error the scanner reports the end of the
// text, so every loop ends and no function has to check for failure.

#include "codegen/ptx/Parser.h"

#include "codegen/ptx/Scanner.h"
#include "cucc/abi/device.h"
#include "cucc/abi/textures.h"

using namespace llvm;

namespace cucc::ptx {
namespace {

/// These limits keep a malformed module from exhausting memory.
constexpr uint64_t kMaxVariableBytes = 1 << 30, kMaxAlignment = 4096, kMaxNamesInRange = 4096;

/// The highest compute capability that a .target directive may name.
constexpr unsigned kLatestTarget = 90;

using Node = decltype(Statement::node);
/// The nodes of one statement. A variable declaration has a node for each name, and an annotation
/// has none.
using Nodes = SmallVector<Node, 1>;

class Parser : public Scanner {
public:
  using Scanner::Scanner;

  /// Takes statements up to the end of the text or, for a function's `body`, up to the brace that
  /// closes it.
  std::vector<Statement> statements(bool body) {
    std::vector<Statement> found;
    for (int depth = 0; peek() && !(body && depth == 0 && !found.empty());) {
      begin();
      for (Node &node : statement()) {
        depth += std::holds_alternative<OpenBrace>(node) - std::holds_alternative<CloseBrace>(node);
        found.push_back({taken(), std::move(node)});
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
      if (acceptWord(".version")) {
        literal();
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
  /// Takes one or more comma-separated items, and the `closer` after them.
  template <class Take> auto separated(StringRef closer, Take take) {
    std::vector<decltype(take())> found;
    do
      found.push_back(take());
    while (accept(","));
    expect(closer);
    return found;
  }

  Operand scalar() {
    if (!atName(/*mayBeNegated=*/true)) {
      const Number number = expression();
      const Operand::Kind kind = number.isInteger()             ? Operand::Integer
                                 : number.kind == Number::Float ? Operand::Float
                                                                : Operand::Double;
      return {kind, {}, number.bits};
    }
    Operand result{.negated = accept("!") || accept("-")};
    result.name = name();
    // generic(name) converts to a generic address, which every address is already.
    if (result.name == "generic" && accept("(")) {
      result.name = name();
      expect(")");
    }
    if (atDirective())
      result.suffix = word().drop_front();
    result.bits = peek() == '+' ? integer() : 0;
    return result;
  }

  /// Takes any number of scalars, and the `closer` after them.
  std::vector<Operand> list(StringRef closer) {
    if (accept(closer))
      return {};
    return separated(closer, [&] { return scalar(); });
  }

  Operand scalarOrVector() {
    return accept("{") ? Operand{.kind = Operand::Vector, .parts = list("}")} : scalar();
  }

  Operand address() {
    Operand result{Operand::Address, atName() ? word() : StringRef()};
    if (result.name.empty() || peek() == '+' || peek() == '-')
      result.bits = integer();
    while (accept(",") && result.parts.size() < 2)
      result.parts.push_back(scalarOrVector());
    expect("]");
    // This suffix promises that the host has the variable at the same address.
    acceptWord(".unified");
    return result;
  }

  Operand operand(bool inCall) {
    if (accept("["))
      return address();
    if (inCall && accept("("))
      return {.kind = Operand::Vector, .parts = list(")")};
    Operand first = scalarOrVector();
    if (first.kind == Operand::Name && accept("[")) {
      first.kind = Operand::Element;
      first.parts = {scalar()};
      expect("]");
    }
    return accept("|") ? Operand{.kind = Operand::Pair, .parts = {first, scalar()}} : first;
  }

  /// Takes the `<3>` of a range of names, if there is one.
  std::optional<uint64_t> rangeSize() {
    if (!accept("<"))
      return std::nullopt;
    const uint64_t size = integerTerm();
    expect(">");
    return size;
  }

  std::vector<std::string> namesInRange(StringRef stem, uint64_t size) {
    if (size > kMaxNamesInRange)
      fail("only registers may have more than " + Twine(kMaxNamesInRange) + " names in a range");
    std::vector<std::string> names;
    for (uint64_t i = 0; i < size && peek(); ++i)
      names.push_back((stem + Twine(i)).str());
    return names;
  }

  /// Takes any array dimensions, and returns the number of elements, counting an empty `[]` as 1.
  uint64_t dimensions(Variable &variable) {
    uint64_t given = variable.count;
    while (accept("[")) {
      variable.isArray = true;
      const bool isOpen = peek() == ']';
      given = SaturatingMultiply(given, isOpen ? 1 : integer());
      variable.count = isOpen || variable.count == 0 ? 0 : given;
      expect("]");
    }
    return given;
  }

  /// Takes an element of an initialiser, which may select one byte of a value, as in 0xFF00(name).
  Operand element() {
    Operand mask = scalar();
    if (mask.kind != Operand::Integer || !accept("("))
      return mask;
    const unsigned shift = countr_zero(mask.bits) % 64;
    Operand whole = scalar();
    expect(")");
    if (shift % 8 || mask.bits != uint64_t{0xff} << shift)
      fail("a mask must select one byte");
    if (whole.kind == Operand::Name)
      whole.byteShift = shift;
    else
      whole.bits = whole.bits >> shift & 0xff;
    return whole;
  }

  /// Takes an initialiser. Like ptxas, this lays the elements out consecutively, however the inner
  /// braces group them.
  void initialiser(Variable &variable, uint64_t rowLength) {
    int depth = 0;
    uint64_t rows = 0;
    do {
      rows += depth <= 1;
      while (accept("{"))
        ++depth;
      if (peek() != '}')
        variable.initialiser.push_back(element());
      while (depth > 0 && accept("}"))
        --depth;
    } while (depth > 0 && accept(","));
    if (variable.count == 0)
      variable.count = SaturatingMultiply(rows, rowLength);
    if (depth > 0 || variable.initialiser.size() > variable.count)
      fail("the initialiser does not fit the variable");
  }

  /// Takes the state space, the type and the other attributes that all names of a declaration
  /// share.
  Variable specifiers(StringRef linkage) {
    Variable result;
    result.linkage = linkage;
    bool typed = false, describesPointee = false;
    while (atDirective()) {
      const StringRef attribute = word().drop_front();
      if (attribute == "align") {
        uint64_t alignment = integerTerm();
        result.alignment = describesPointee ? result.alignment : alignment;
      } else if (const DataType *type = findType(attribute)) {
        result.type = *type;
        typed = type->bits >= 8 || result.space == "reg";
      } else if (attribute == "v2" || attribute == "v4") {
        result.count = result.vectorLength = attribute.back() - '0';
        result.isArray = true;
      } else if (attribute == "ptr") {
        describesPointee = true;
      } else if (attribute == "attribute" && accept("(")) {
        result.isManaged = acceptWord(".managed");
        skipPast(')');
      } else if (is_contained<StringRef>({"texref", "surfref", "samplerref"}, attribute)) {
        // A reference's address serves as the handle of a texture object, whose contents the
        // runtime fills in.
        result.type = kB64;
        result.isArray = !describesPointee;
        result.reference = describesPointee ? "" : attribute;
        typed = true;
      } else if (!is_contained<StringRef>({"global", "const", "shared", "local", "param", "reg"},
                                          attribute)) {
        fail("unsupported directive '." + attribute + "'");
      } else if (!describesPointee) {
        result.space = attribute;
      }
    }
    if (!typed || result.space.empty())
      fail("expected a state space and a type");
    if (!isPowerOf2_64(result.alignment) || result.alignment > kMaxAlignment)
      fail("the alignment must be a power of two, at most " + Twine(kMaxAlignment));
    result.alignment = std::max(result.alignment, PowerOf2Ceil(result.bytes()));
    if (!result.reference.empty())
      result.count = sizeof(abi::Texture) / result.bytes();
    return result;
  }

  /// Takes what follows the name of a variable.
  Variable declarator(Variable result, StringRef name) {
    result.name = name;
    const uint64_t rowLength = dimensions(result);
    if (!result.reference.empty() && peek() == '=')
      fail("the initialiser of a ." + result.reference + " is not supported");
    if (result.space == "reg" && (peek() == '=' || result.count != result.vectorLength))
      fail("a register cannot be an array or have an initialiser");
    if (accept("="))
      initialiser(result, rowLength);
    const uint64_t most = result.space == "global" ? kMaxVariableBytes : abi::kMaxLocalBytes;
    if (result.count > most || result.bytes() > most)
      fail("a variable in that space may have at most " + Twine(most) + " bytes");
    result.text = taken();
    return result;
  }

  Nodes declaration(StringRef linkage) {
    const Variable common = specifiers(linkage);
    Nodes declared;
    do {
      const StringRef stem = name();
      const std::optional<uint64_t> size = rangeSize();
      if (!size)
        declared.emplace_back(declarator(common, stem));
      else if (common.space == "reg")
        declared.emplace_back(RegisterRange{declarator(common, stem), *size});
      else
        for (const std::string &each : namesInRange(stem, *size))
          declared.emplace_back(declarator(common, each));
    } while (accept(","));
    expect(";");
    return declared;
  }

  std::vector<Variable> parameters() {
    if (!accept("(") || accept(")"))
      return {};
    return separated(")", [&] {
      const Variable common = specifiers("");
      return declarator(common, name());
    });
  }

  /// Takes a performance-tuning directive. Only the directives that limit a kernel's block size
  /// have an effect.
  void tuning(Routine &routine) {
    const StringRef directive = word();
    if (directive == ".noreturn")
      return;
    if (is_contained<StringRef>({".maxnreg", ".minnctapersm", ".maxnctapersm", ".maxclusterrank",
                                 ".local_maxnreg", ".abi_preserve", ".abi_preserve_control"},
                                directive)) {
      integer();
      return;
    }
    if (directive != ".maxntid" && directive != ".reqntid")
      return fail("unsupported directive '" + directive + "'");
    if (routine.maxThreads && (directive == ".maxntid") != routine.requiredBlockSize.empty())
      return fail("a kernel cannot have both .maxntid and .reqntid");
    SmallVector<uint32_t, 3> size;
    uint64_t threads = 1;
    do {
      size.push_back(std::min<uint64_t>(integer(), UINT16_MAX));
      threads *= size.back();
    } while (size.size() < 3 && accept(","));
    if (threads == 0)
      fail("a block has at least one thread");
    size.resize(3, 1);
    routine.maxThreads = std::min<uint64_t>(threads, UINT32_MAX);
    if (directive == ".reqntid")
      routine.requiredBlockSize = size;
  }

  /// Takes a function up to its body or its semicolon.
  Routine head(StringRef linkage, bool isKernel) {
    Routine result;
    result.linkage = linkage;
    result.isKernel = isKernel;
    if (!isKernel)
      result.results = parameters();
    result.name = name();
    result.text = taken();
    result.parameters = parameters();
    while (atDirective())
      if (!skipAnnotation())
        tuning(result);
    return result;
  }

  Signature functionDeclaration() {
    Signature declared = head("", /*isKernel=*/false);
    expect(";");
    return declared;
  }

  Routine routine(StringRef linkage, bool isKernel) {
    Routine result = head(linkage, isKernel);
    if (peek() == '{')
      result.body = statements(/*body=*/true);
    else
      expect(";");
    return result;
  }

  Alias alias() {
    const StringRef second = name();
    expect(",");
    const StringRef first = name();
    expect(";");
    return {taken(), second, first};
  }

  /// Skips the operands of .loc: a file, a line and a column, and where the code was inlined.
  void skipLocation() {
    do {
      if (acceptWord("function_name")) {
        word();
        if (accept("+"))
          integerTerm();
        continue;
      }
      acceptWord("inlined_at");
      for (int i = 0; i < 3; ++i)
        integerTerm();
    } while (accept(","));
  }

  /// Skips the operands of .file: a number, a path, and perhaps a time and a size.
  void skipFile() {
    integerTerm();
    while (acceptString() || (accept(",") && !literal().empty()))
      continue;
  }

  /// Skips debug information and hints, which change no result.
  bool skipAnnotation() {
    if (acceptWord(".loc"))
      skipLocation();
    else if (acceptWord(".file"))
      skipFile();
    else if (acceptWord(".section"))
      skipPast('}');
    else if (acceptWord(".pragma"))
      skipPast(';');
    else if (acceptWord(".target"))
      targets();
    else
      return false;
    return true;
  }

  void targets() {
    do {
      const StringRef target = name();
      StringRef digits = target;
      if (unsigned number = 0; (digits.consume_front("sm_") || digits.consume_front("compute_")) &&
                               (digits.consumeInteger(10, number) || number > kLatestTarget))
        fail("the device cannot run code for '" + target + "'");
    } while (accept(","));
  }

  StringRef linkage() {
    if (acceptWord(".common"))
      return "weak";
    for (StringRef choice : {".visible", ".weak", ".extern"})
      if (acceptWord(choice))
        return choice.drop_front();
    return "";
  }

  void topLevel(Unit &unit) {
    if (skipAnnotation())
      return;
    if (acceptWord(".alias"))
      return unit.aliases.push_back(alias());
    if (acceptWord(".address_size")) {
      if (integer() != 64)
        fail("only 64-bit addresses are supported");
      return;
    }
    const StringRef visibility = linkage();
    if (bool isKernel = acceptWord(".entry"); isKernel || acceptWord(".func"))
      return unit.routines.push_back(routine(visibility, isKernel));
    for (Node &node : declaration(visibility))
      if (auto *variable = std::get_if<Variable>(&node))
        unit.variables.push_back(std::move(*variable));
      else
        fail("registers must be in a function");
  }

  Nodes directive() {
    if (skipAnnotation())
      return {};
    if (acceptWord(".alias"))
      return {alias()};
    const StringRef visibility = linkage();
    if (acceptWord(".func"))
      return {functionDeclaration()};
    if (!visibility.empty())
      fail("a variable in a function has no linkage");
    return declaration("");
  }

  BranchTargets branchTargets(StringRef label) {
    BranchTargets targets{label, {}};
    do {
      const StringRef stem = name();
      const std::optional<uint64_t> size = rangeSize();
      append_range(targets.labels, size ? namesInRange(stem, *size) : std::vector{stem.str()});
    } while (accept(","));
    expect(";");
    return targets;
  }

  Nodes labelled(StringRef label) {
    if (acceptWord(".branchtargets"))
      return {branchTargets(label)};
    if (acceptWord(".calltargets"))
      return {CallTargets{label, separated(";", [&] { return name(); }).front()}};
    if (!acceptWord(".callprototype"))
      return {Label{label}};
    Prototype prototype{functionDeclaration()};
    prototype.signature.name = label;
    return {prototype};
  }

  Nodes statement() {
    if (accept(";"))
      return {};
    if (accept("{"))
      return {OpenBrace{}};
    if (accept("}"))
      return {CloseBrace{}};
    if (peek() == '.')
      return directive();

    Instruction instruction;
    if (accept("@")) {
      bool negated = accept("!");
      instruction.guard = Operand{Operand::Name, name(), 0, negated};
    }
    StringRef first = name();
    if (!instruction.guard && accept(":"))
      return labelled(first);
    instruction.opcode = first;
    while (peek() == '.')
      instruction.modifiers.push_back(word().drop_front());
    if (peek() && peek() != ';')
      instruction.operands = separated(";", [&] { return operand(instruction.opcode == "call"); });
    else
      expect(";");
    Nodes nodes;
    nodes.emplace_back(std::move(instruction));
    return nodes;
  }
};

} // namespace

void StatementError::log(raw_ostream &out) const {
  constexpr size_t kMaxQuoted = 200;
  out << problem << " in PTX statement '" << statement.take_front(kMaxQuoted).rtrim("; \t\r\n")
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
