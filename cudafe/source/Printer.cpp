#include "cudafe/source/Printer.h"

#include <llvm/Support/raw_ostream.h>

using namespace llvm;

namespace cucc::cudafe::source {
namespace {

/// Up to this many blank lines read better than a #line.
constexpr unsigned kMostBlankLines = 3;

class Printer {
public:
  explicit Printer(const StringMap<const Unit *> &hostUnits) : hostUnits(hostUnits) {}

  /// Prints the first of `items`, or the whole invocation that it begins. Returns how many that is.
  size_t printFront(ArrayRef<Item> items) {
    const Item &item = items.front();
    if (!item.text) {
      write(item.words);
      return 1;
    }
    const Piece &piece = item.text->pieces[item.piece];
    const Unit &unit = item.text->units[piece.unit];
    if (item.piece == unit.firstPiece) {
      if (!(item.isOmitted && StringRef(unit.leading).trim().empty()))
        writeLeading(unit);
      if (item.isOmitted)
        return 1;
      if (unit.kind != Unit::Code) {
        writeDirective(unit);
        return 1;
      }
      if (unit.isInvocation && canCopy(unit, items)) {
        const Item &last = items[unit.pieceCount - 1];
        write(piece.before + unit.text + last.text->pieces[last.piece].after);
        return unit.pieceCount;
      }
    }
    if (piece.isCudaAttribute)
      write(piece.before + piece.after);
    else
      writeToken(unit, piece);
    return 1;
  }

  std::string output;

private:
  bool canCopy(const Unit &unit, ArrayRef<Item> items) const {
    const Unit *hosts = hostUnits.lookup(unit.place);
    if (unit.mustExpand || !hosts || hosts->expansionHash != unit.expansionHash ||
        items.size() < unit.pieceCount)
      return false;
    return all_of(enumerate(items.take_front(unit.pieceCount)), [&](auto entry) {
      const Item &item = entry.value();
      if (!item.text)
        return false;
      const Piece &piece = item.text->pieces[item.piece];
      const Unit &owner = item.text->units[piece.unit];
      bool isEditedInside = piece.replacement || (!piece.before.empty() && entry.index() != 0) ||
                            (!piece.after.empty() && entry.index() + 1 != unit.pieceCount);
      return !isEditedInside && owner.place == unit.place &&
             item.piece - owner.firstPiece == entry.index();
    });
  }

  void write(StringRef text) {
    if (mustEndLine && !text.empty() && !text.starts_with('\n') && !text.starts_with('\r'))
      endLine();
    mustEndLine &= text.empty();
    output += text;
    line += text.count('\n');
  }

  void endLine() {
    mustEndLine = false;
    write("\n");
  }

  void moveTo(const std::string &targetFile, unsigned targetLine) {
    if (targetFile == file && targetLine >= line && targetLine <= line + kMostBlankLines) {
      write(std::string(targetLine - line, '\n'));
      return;
    }
    raw_string_ostream stream(output);
    stream << (StringRef(output).ends_with('\n') || output.empty() ? "" : "\n") << "#line "
           << targetLine;
    if (targetFile != file) {
      stream << " \"";
      stream.write_escaped(targetFile) << '"';
    }
    stream << '\n';
    file = targetFile;
    line = targetLine;
    mustEndLine = false;
  }

  void writeLeading(const Unit &unit) {
    StringRef leading = unit.leading;
    unsigned first = unit.leadingLine;
    // After a jump, blank lines would only follow the #line.
    if (unit.file != file || first != line)
      while (leading.contains('\n') && leading.split('\n').first.trim().empty()) {
        leading = leading.split('\n').second;
        ++first;
      }
    moveTo(unit.file, first);
    write(leading);
  }

  void writeDirective(const Unit &unit) {
    if (!StringRef(output).substr(output.rfind('\n') + 1).trim().empty() && unit.leading.empty())
      endLine();
    write(unit.text);
    mustEndLine = true;
  }

  void writeToken(const Unit &unit, const Piece &piece) {
    // The arguments of a macro keep their lines.
    if (piece.line > line && unit.file == file)
      write(std::string(piece.line - line, '\n'));
    else if (piece.hasSpaceBefore)
      write(" ");
    else if (unit.isInvocation && !output.empty() &&
             (isAlnum(output.back()) || output.back() == '_') && !piece.text.empty() &&
             (isAlnum(piece.text[0]) || piece.text[0] == '_'))
      write(" ");
    write(piece.before);
    write(piece.replacement.value_or(unit.isInvocation ? piece.text : unit.text));
    write(piece.after);
  }

  const StringMap<const Unit *> &hostUnits;
  std::string file;
  unsigned line = 0;
  bool mustEndLine = false; ///< A directive has just been written.
};

} // namespace

std::string print(ArrayRef<Item> items, const StringMap<const Unit *> &hostUnits) {
  Printer printer(hostUnits);
  while (!items.empty())
    items = items.drop_front(printer.printFront(items));
  return StringRef(printer.output).rtrim().str() + "\n";
}

} // namespace cucc::cudafe::source
