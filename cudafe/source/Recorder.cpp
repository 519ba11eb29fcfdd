#include "cudafe/source/Recorder.h"

#include "cudafe/source/Directives.h"

using namespace clang;

namespace cucc::cudafe::source {

size_t Text::hash(Span span) const {
  llvm::hash_code code = 0;
  for (unsigned i = span.first; i <= span.last; ++i)
    if (!pieces[i].isCudaAttribute && !pieces[i].text.empty())
      code = llvm::hash_combine(code, pieces[i].text);
  return code;
}

/// Lays the recorded files out in the order in which they were read.
class Flattener {
public:
  explicit Flattener(Recorder &recorder)
      : recorder(recorder), preprocessor(recorder.preprocessor), sources(recorder.sources) {}

  void addFile(FileID id, const std::string &inclusion) {
    Cursor cursor{id, inclusion, sources.getBufferData(id), recorder.files[id]};
    cursor.offset = cursor.contents.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (const Directive &directive : readDirectives(preprocessor, id, cursor.file.skipped)) {
      addCodeBefore(cursor, directive.begin);
      auto header = cursor.file.headers.find(directive.begin);
      bool isInlined = header != cursor.file.headers.end();
      Unit &unit = addUnit(cursor, isInlined ? Unit::Omitted : directive.kind, directive.begin,
                           directive.end, {});
      unit.group = inclusion + ":" + std::to_string(directive.group);
      unit.mustResolve = directive.mustResolve;
      if (directive.isCudaPragma)
        unit.text.insert(0, "// ");
      if (isInlined && header->second.isValid())
        addFile(header->second, std::string(unit.place));
    }
    addCodeBefore(cursor, cursor.contents.size());
    addUnit(cursor, Unit::Omitted, cursor.contents.size(), cursor.contents.size(), {});
  }

  void addInclusion(FileID systemHeader, const std::string &place) {
    Unit &unit = text.units.emplace_back();
    unit.kind = Unit::Directive;
    unit.place = place;
    unit.text = "#include \"" + sources.getFileEntryRefForID(systemHeader)->getName().str() + '"';
    unit.file = "<command line>";
    unit.line = unit.leadingLine = unit.pieceCount = 1;
    unit.firstPiece = text.pieces.size();
    text.pieces.emplace_back().unit = text.units.size() - 1;
  }

  Text text;

private:
  struct Cursor {
    FileID id;
    std::string inclusion;
    StringRef contents;
    Recorder::File &file;
    unsigned offset = 0; ///< Where the last unit ended.
  };

  void addCodeBefore(Cursor &cursor, unsigned limit) {
    auto &tokens = cursor.file.tokens;
    for (auto next = tokens.lower_bound(cursor.offset); next != tokens.end() && next->first < limit;
         next = tokens.lower_bound(cursor.offset)) {
      auto &[begin, expansion] = *next;
      auto invocation = cursor.file.invocations.find(begin);
      if (invocation == cursor.file.invocations.end()) {
        addUnit(cursor, Unit::Code, begin, begin + expansion.front().getLength(), expansion);
        continue;
      }
      unsigned end = invocation->second.end;
      // A macro may end in the name of another, whose arguments follow it.
      if (!expansion.empty())
        end = std::max(end,
                       endOf(sources.getExpansionRange(expansion.back().getLocation()).getEnd()));
      Unit &unit = addUnit(cursor, Unit::Code, begin, end, expansion);
      unit.isInvocation = true;
      for (; invocation != cursor.file.invocations.end() && invocation->first < end; ++invocation)
        unit.mustExpand |= invocation->second.mustExpand;
    }
  }

  unsigned endOf(SourceLocation token) const {
    return sources.getFileOffset(token) +
           Lexer::MeasureTokenLength(token, sources, preprocessor.getLangOpts());
  }

  Unit &addUnit(Cursor &cursor, Unit::Kind kind, unsigned begin, unsigned end,
                ArrayRef<Token> tokens) {
    PresumedLoc start = sources.getPresumedLoc(sources.getComposedLoc(cursor.id, begin));
    Unit &unit = text.units.emplace_back();
    unit.kind = kind;
    unit.place = cursor.inclusion + ":" + std::to_string(begin);
    unit.leading = cursor.contents.slice(cursor.offset, begin);
    unit.text = cursor.contents.slice(begin, end);
    unit.file = start.getFilename();
    unit.line = start.getLine();
    unit.leadingLine =
        unit.line - std::min<unsigned>(unit.line - 1, llvm::count(unit.leading, '\n'));
    unit.firstPiece = text.pieces.size();
    cursor.offset = end;

    for (const Token &token : tokens)
      addPiece(token, &token == tokens.begin() ? nullptr : &token - 1);
    if (tokens.empty())
      text.pieces.emplace_back().unit = text.units.size() - 1;
    unit.pieceCount = text.pieces.size() - unit.firstPiece;
    markCudaAttributes(MutableArrayRef(text.pieces).take_back(unit.pieceCount));
    unit.expansionHash = text.hash({unit.firstPiece, unit.firstPiece + unit.pieceCount - 1});
    return unit;
  }

  void addPiece(const Token &token, const Token *previous) {
    Piece &piece = text.pieces.emplace_back();
    piece.unit = text.units.size() - 1;
    piece.kind = token.getKind();
    piece.location = token.getLocation();
    piece.text = preprocessor.getSpelling(token);
    piece.line = sources.getPresumedLineNumber(sources.getFileLoc(token.getLocation()));
    auto standsAlone = [](const Token &each) {
      return each.isOneOf(tok::l_paren, tok::r_paren, tok::l_square, tok::r_square, tok::comma,
                          tok::semi);
    };
    piece.hasSpaceBefore = previous && (token.hasLeadingSpace() || token.isAtStartOfLine() ||
                                        !(standsAlone(token) || standsAlone(*previous) ||
                                          previous->getEndLoc() == token.getLocation()));
    // A macro that names itself must not be expanded once more.
    if (token.isExpandDisabled())
      if (const MacroInfo *macro = preprocessor.getMacroInfo(token.getIdentifierInfo());
          macro && macro->isFunctionLike())
        piece.text = "(" + piece.text + ")";
  }

  static void markCudaAttributes(MutableArrayRef<Piece> pieces) {
    static constexpr StringRef kNames[] = {"host",     "device",        "global",       "shared",
                                           "constant", "grid_constant", "launch_bounds"};
    for (size_t i = 0; i + 3 < pieces.size(); ++i) {
      if (pieces[i].kind != tok::kw___attribute || !llvm::is_contained(kNames, pieces[i + 3].text))
        continue;
      pieces[i].isCudaAttribute = true;
      for (int depth = 0; i + 1 < pieces.size() && (depth > 0 || pieces[i].kind != tok::r_paren);) {
        pieces[++i].isCudaAttribute = true;
        depth += (pieces[i].kind == tok::l_paren) - (pieces[i].kind == tok::r_paren);
      }
    }
  }

  Recorder &recorder;
  Preprocessor &preprocessor;
  const SourceManager &sources;
};

Recorder &Recorder::attach(Preprocessor &preprocessor) {
  auto owner = std::make_unique<Recorder>(preprocessor);
  Recorder &recorder = *owner;
  preprocessor.addPPCallbacks(std::move(owner));
  preprocessor.setTokenWatcher([&recorder](const Token &token) { recorder.sawToken(token); });
  return recorder;
}

Text Recorder::finish() {
  Flattener flattener(*this);
  for (auto [index, header] : llvm::enumerate(forcedHeaders)) {
    std::string place = "include" + std::to_string(index);
    if (userFile(header))
      flattener.addFile(header, place);
    else
      flattener.addInclusion(header, place);
  }
  flattener.addFile(sources.getMainFileID(), "");
  return std::move(flattener.text);
}

Recorder::File *Recorder::userFile(FileID id) {
  auto found = files.find(id);
  return found == files.end() ? nullptr : &found->second;
}

void Recorder::FileChanged(SourceLocation location, FileChangeReason reason,
                           SrcMgr::CharacteristicKind kind, FileID) {
  FileID id = sources.getFileID(location);
  if (reason != EnterFile || !sources.getFileEntryForID(id) ||
      sources.getFilename(location).ends_with("cucc/prelude.h"))
    return;
  FileID includer = sources.getFileID(sources.getExpansionLoc(sources.getIncludeLoc(id)));
  if (includer.isValid() && includer == preprocessor.getPredefinesFileID())
    forcedHeaders.push_back(id);
  if (SrcMgr::isSystem(kind))
    return;
  if (File *parent = userFile(includer))
    parent->headers[lastInclusion] = id;
  files[id];
}

void Recorder::InclusionDirective(SourceLocation hash, const Token &, StringRef, bool,
                                  CharSourceRange, OptionalFileEntryRef, StringRef, StringRef,
                                  const Module *, bool, SrcMgr::CharacteristicKind kind) {
  auto [id, offset] = sources.getDecomposedLoc(hash);
  if (File *file = userFile(id); file && !SrcMgr::isSystem(kind))
    file->headers[lastInclusion = offset];
}

void Recorder::SourceRangeSkipped(SourceRange range, SourceLocation) {
  auto [id, begin] = sources.getDecomposedLoc(range.getBegin());
  if (File *file = userFile(id))
    file->skipped[begin] = sources.getFileOffset(range.getEnd());
}

void Recorder::MacroExpands(const Token &name, const MacroDefinition &, SourceRange range,
                            const MacroArgs *) {
  auto [id, begin] = sources.getDecomposedExpansionLoc(name.getLocation());
  File *file = userFile(id);
  StringRef macro = name.getIdentifierInfo()->getName();
  if (!file || macro == "_Pragma")
    return;
  SourceLocation last = sources.getExpansionRange(range.getEnd()).getEnd();
  Invocation &invocation = file->invocations[begin];
  invocation.end = std::max(
      invocation.end, sources.getFileOffset(last) +
                          Lexer::MeasureTokenLength(last, sources, preprocessor.getLangOpts()));
  // The C++ compiler would count only the uses of __COUNTER__ that are left to it.
  invocation.mustExpand |= isCompilerMacro(macro) || macro == "__COUNTER__";
  file->tokens[begin];
}

void Recorder::sawToken(const Token &token) {
  if (token.isOneOf(tok::annot_pragma_openmp, tok::annot_pragma_openmp_end))
    insideOpenMpPragma = token.is(tok::annot_pragma_openmp);
  if (insideOpenMpPragma || token.isAnnotation() || token.getLength() == 0)
    return;
  auto [id, offset] = sources.getDecomposedExpansionLoc(token.getLocation());
  if (File *file = userFile(id); file && seen.insert(token.getLocation()).second)
    file->tokens[offset].push_back(token);
}

} // namespace cucc::cudafe::source
