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
constexpr uint64_t kMaxVariableBytes = 1 << 30, kMaxAlignment = 4096;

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
    bool negated = accept("!") || accept("-");
    StringRef named = name();
    // generic(name) converts to a generic address, which every address is already.
    if (named == "generic" && accept("(")) {
      named = name();
      expect(")");
    }
    return {Operand::Name, named, peek() == '+' ? integer() : 0, negated};
  }

  /// Takes any number of scalars, and the `closer` after them.
  std::vector<Operand> list(StringRef closer) {
    if (accept(closer))
      return {};
    return separated(closer, [&] { return scalar(); });
  }

  Operand address() {
    Operand result{Operand::Address, atName() ? word() : StringRef()};
    if (result.name.empty() || peek() == '+' || peek() == '-')
      result.bits = integer();
    if (accept(","))
      result.parts = accept("{") ? list("}") : std::vector{scalar()};
    expect("]");
    return result;
  }

  Operand operand(bool inCall) {
    if (accept("["))
      return address();
    Operand first = accept(inCall ? "(" : "{")
                        ? Operand{.kind = Operand::Vector, .parts = list(inCall ? ")" : "}")}
                        : scalar();
    return accept("|") ? Operand{.kind = Operand::Pair, .parts = {first, scalar()}} : first;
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
    declaration.names = separated(";", [&] {
      RegisterDeclaration::Name named{name(), std::nullopt};
      if (accept("<")) {
        named.count = unsigned(integerTerm());
        expect(">");
      }
      return named;
    });
    return declaration;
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
      SmallVector<StringRef> words;
      word().split(words, '.', -1, false);
      for (StringRef attribute : words) {
        if (attribute == "align") {
          uint64_t alignment = integerTerm();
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
          // A reference's address serves as the handle of a texture object, whose contents the
          // runtime fills in.
          result.type = *findType("b64");
          typed = result.isArray = result.isReference = true;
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
    if (result.isReference)
      result.count = sizeof(abi::Texture) / result.bytes();
    return result;
  }

  Variable declarator(Variable result) {
    result.name = name();
    const uint64_t rowLength = dimensions(result);
    if (!result.isReference && accept("="))
      initialiser(result, rowLength);
    const uint64_t most = result.space == "global" ? kMaxVariableBytes : abi::kMaxLocalBytes;
    if (result.count > most || result.bytes() > most)
      fail("a variable in that space may have at most " + Twine(most) + " bytes");
    result.text = taken();
    return result;
  }

  std::vector<Variable> declaration(StringRef linkage) {
    const Variable common = specifiers(linkage);
    return separated(";", [&] { return declarator(common); });
  }

  std::vector<Variable> parameters() {
    if (!accept("(") || accept(")"))
      return {};
    return separated(")", [&] { return declarator(specifiers("")); });
  }

  /// Takes a performance-tuning directive. Only the directives that limit a kernel's block size
  /// have an effect.
  void tuning(Routine &routine) {
    const StringRef directive = word();
    if (directive == ".noreturn")
      return;
    if (is_contained<StringRef>({".maxnreg", ".minnctapersm", ".maxnctapersm", ".maxclusterrank",
                                 ".abi_preserve", ".abi_preserve_control"},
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

  Routine routine(StringRef linkage, bool isKernel) {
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
    if (peek() == '{')
      result.body = statements(/*body=*/true);
    else
      expect(";");
    return result;
  }

  /// Skips debug information and hints, which change no result.
  bool skipAnnotation() {
    if (acceptWord(".loc") || acceptWord(".file"))
      skipPast('\n');
    else if (acceptWord(".section"))
      skipPast('}');
    else if (acceptWord(".pragma"))
      skipPast(';');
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

  void topLevel(Unit &unit) {
    if (skipAnnotation())
      return;
    if (acceptWord(".target"))
      return targets();
    if (acceptWord(".address_size")) {
      if (integer() != 64)
        fail("only 64-bit addresses are supported");
      return;
    }
    StringRef linkage;
    if (acceptWord(".common"))
      linkage = "weak";
    for (StringRef choice : {".visible", ".weak", ".extern"})
      if (acceptWord(choice))
        linkage = choice.drop_front();
    if (bool isKernel = acceptWord(".entry"); isKernel || acceptWord(".func"))
      return unit.routines.push_back(routine(linkage, isKernel));
    append_range(unit.variables, declaration(linkage));
  }

  Nodes directive() {
    if (skipAnnotation())
      return {};
    if (accept(".reg")) {
      SmallVector<StringRef> attributes;
      modifiers("", attributes);
      return {registers(attributes)};
    }
    Nodes declared;
    append_range(declared, declaration(""));
    return declared;
  }

  Nodes labelled(StringRef label) {
    if (acceptWord(".branchtargets"))
      return {BranchTargets{label, list(";")}};
    // These directives describe the targets of an indirect call. They are skipped, because the
    // call's type is derived from its operands.
    if (acceptWord(".callprototype") || acceptWord(".calltargets")) {
      skipPast(';');
      return {};
    }
    return {Label{label}};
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
    instruction.opcode = first.split('.').first;
    modifiers(first.split('.').second, instruction.modifiers);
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
