// Merges the two sides' edited texts into the output file, in which each declaration appears once.
// The output follows the host's text, with the host's macros. Into it go
//
//   - the device's body for each function that only the device runs, or that is the same on both;
//   - `{ if (cucc::on_device()) {...} else {...} }` for a function whose two bodies differ;
//   - the declarations that only the device side saw.
//
// Any other difference between the sides is an error.
#include "cudafe/source/Printer.h"
#include "cudafe/source/Translate.h"
#include "cudafe/support/CudaDecls.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/StringSet.h>

using namespace llvm;

namespace cucc::cudafe::source {
namespace {

class Merger {
public:
  Merger(const Text &host, const Text &device)
      : host(host), device(device), droppedFromHost(host.pieces.size()),
        alsoOnHost(device.pieces.size()) {}

  Expected<std::string> run() {
    if (Error error = matchDeclarations())
      return error;
    matchBodies();
    findResolvedGroups();
    addHost({0, unsigned(host.pieces.size() - 1)}, /*isWholeFile=*/true);
    return print(items, host);
  }

private:
  /// Pairs the two sides' declarations, so that each is printed once. Also drops the device
  /// functions that only the host side saw.
  Error matchDeclarations() {
    StringMap<std::vector<const Declaration *>> onHost;
    for (const Declaration &declaration : host.declarations)
      onHost[declaration.key].push_back(&declaration);
    StringSet<> onDevice;
    for (const Declaration &declaration : device.declarations) {
      // If the two sides define a device function in different places, only the device's definition
      // is used.
      if (declaration.isDeviceFunction && !host.find(device.chunkOf(declaration.span.last)) &&
          none_of(onHost.lookup(declaration.key),
                  [](const Declaration *counterpart) { return !counterpart->isDeviceFunction; }))
        continue;
      onDevice.insert(declaration.key);
      auto counterparts = onHost.find(declaration.key);
      if (counterparts == onHost.end())
        continue;
      alsoOnHost.set(declaration.span.first, declaration.span.last + 1);
      if (counterparts->second.size() == 1)
        deviceStarts[counterparts->second[0]->span.first] = declaration.span.first;
      if (none_of(counterparts->second, [&](const Declaration *counterpart) {
            return counterpart->fingerprint == declaration.fingerprint;
          })) {
        const Chunk &chunk = device.chunkOf(declaration.span.first);
        return createStringError(formatv("{}:{}: error: '{}' differs between host and device code, "
                                         "and so cannot be translated to C++",
                                         chunk.file, chunk.line, declaration.name));
      }
      // A class may still have members that only the device sees.
      if (StringRef(declaration.key).starts_with("type ") &&
          host.find(device.chunkOf(declaration.span.first)))
        alsoOnHost.reset(declaration.span.first, declaration.span.last + 1);
    }
    for (const Declaration &declaration : host.declarations)
      if (declaration.isDeviceFunction && !onDevice.contains(declaration.key) &&
          !device.find(host.chunkOf(declaration.span.last)))
        droppedFromHost.set(declaration.span.first, declaration.span.last + 1);
    return Error::success();
  }

  void matchBodies() {
    StringMap<const Body *> byPlace, bySignature;
    StringSet<> hostPlaces;
    for (const Body &body : host.bodies)
      hostPlaces.insert(body.place);
    for (const Body &body : device.bodies) {
      byPlace[body.place] = &body;
      // Many lambdas share a signature. A body that both sides see is not matched by signature, or
      // a lambda that only the host sees could be paired with it.
      if (!hostPlaces.contains(body.place))
        bySignature[body.signature] = &body;
    }
    for (const Body &body : host.bodies) {
      const Body *counterpart = byPlace.lookup(body.place);
      if (!counterpart)
        counterpart = bySignature.lookup(body.signature);
      if (!counterpart || droppedFromHost[body.span.first])
        continue;
      alsoOnHost.set(counterpart->span.first, counterpart->span.last + 1);
      if (counterpart->runsOnDevice)
        deviceBodies[body.span.first] = {&body, counterpart};
    }
  }

  /// Finds the conditionals to remove from the output: those on which the sides disagree, and those
  /// in device code.
  void findResolvedGroups() {
    for (const Chunk &chunk : host.chunks)
      if (const Chunk *counterpart = device.find(chunk);
          chunk.kind == Chunk::Conditional &&
          (chunk.mustResolve || !counterpart || counterpart->text != chunk.text))
        resolvedGroups.insert(chunk.group);
    for (const Chunk &chunk : device.chunks)
      if (chunk.kind == Chunk::Conditional && !host.find(chunk))
        resolvedGroups.insert(chunk.group);
    for (const Body &body : device.bodies)
      for (unsigned i = body.span.first; body.runsOnDevice && i <= body.span.last; ++i)
        if (device.chunkOf(i).kind == Chunk::Conditional)
          resolvedGroups.insert(device.chunkOf(i).group);
  }

  void add(const Text &text, unsigned piece) {
    const Chunk &chunk = text.chunkOf(piece);
    bool isOmitted = chunk.kind == Chunk::Omitted ||
                     (chunk.kind == Chunk::Conditional && resolvedGroups.contains(chunk.group)) ||
                     (chunk.kind == Chunk::Definition && !host.find(chunk));
    items.push_back({.text = &text, .piece = piece, .isOmitted = isOmitted});
  }

  void addDevice(Span span) {
    for (unsigned piece = span.first; piece <= span.last; ++piece)
      add(device, piece);
  }

  /// Returns the device's counterpart of the host's `piece`, if it has one.
  std::optional<unsigned> counterpartOf(unsigned piece) const {
    const Chunk &chunk = host.chunkOf(piece);
    const Chunk *counterpart = device.find(chunk);
    if (!counterpart)
      return std::nullopt;
    unsigned offset = piece - chunk.firstPiece;
    if (counterpart->expansionHash == chunk.expansionHash &&
        counterpart->pieceCount == chunk.pieceCount)
      return counterpart->firstPiece + offset;
    // Expansions that differ may still begin alike, as when a macro defines a kernel.
    for (unsigned i = 0; i <= offset; ++i)
      if (i >= counterpart->pieceCount ||
          device.pieces[counterpart->firstPiece + i].text != host.pieces[chunk.firstPiece + i].text)
        return std::nullopt;
    return counterpart->firstPiece + offset;
  }

  /// Adds the pieces that only the device side has, up to the counterpart of the host's `piece`.
  void catchUpWithDevice(unsigned piece) {
    const Chunk *counterpart = device.find(host.chunkOf(piece));
    for (unsigned end = counterpart ? counterpart->firstPiece : deviceStarts.lookup(piece);
         nextDevicePiece < end; ++nextDevicePiece)
      if (!alsoOnHost[nextDevicePiece] && !host.find(device.chunkOf(nextDevicePiece)))
        add(device, nextDevicePiece);
  }

  void addHost(Span span, bool isWholeFile) {
    for (unsigned piece = span.first; piece <= span.last; ++piece) {
      if (isWholeFile)
        catchUpWithDevice(piece);
      auto bodies = deviceBodies.find(piece);
      if (bodies != deviceBodies.end() && (isWholeFile || piece != span.first)) {
        addBodies(*bodies->second.first, *bodies->second.second);
        piece = bodies->second.first->span.last;
      } else if (std::optional<unsigned> counterpart = counterpartOf(piece);
                 isWholeFile && counterpart && device.pieces[*counterpart].isEdited()) {
        add(device, *counterpart);
      } else if (!droppedFromHost[piece]) {
        add(host, piece);
      }
    }
  }

  void addBodies(const Body &onHost, const Body &onDevice) {
    if (onHost.runsOnHost &&
        (onDevice.needsOwnCopy || host.hash(onHost.span) != device.hash(onDevice.span))) {
      items.push_back({.inserted = " { if (cucc::on_device())"});
      addDevice(onDevice.span);
      items.push_back({.inserted = " else"});
      addHost(onHost.span, /*isWholeFile=*/false);
      items.push_back({.inserted = " }"});
      return;
    }
    addDevice(onDevice.span);
    // Later code may use the macros that the host's body defines.
    for (unsigned piece = onHost.span.first; piece <= onHost.span.last; ++piece)
      if (const Chunk &chunk = host.chunkOf(piece);
          chunk.kind == Chunk::Definition && !device.find(chunk))
        add(host, piece);
  }

  const Text &host, &device;

  BitVector droppedFromHost;
  /// The device's pieces of the declarations and bodies that the host's text has too.
  BitVector alsoOnHost;
  /// The host's and the device's body of each function that the device runs, by the host's first
  /// piece.
  DenseMap<unsigned, std::pair<const Body *, const Body *>> deviceBodies;
  /// Maps the host's first piece of each declaration that both sides have to the device's.
  DenseMap<unsigned, unsigned> deviceStarts;
  StringSet<> resolvedGroups;
  unsigned nextDevicePiece = 0;
  std::vector<Item> items;
};

/// Repeats the job's macros, so that the output needs none of its options.
void writePreamble(raw_ostream &out, const Job &job) {
  // Most macros come after our header, so that they cannot replace the names in it.
  std::string early, late;
  for (size_t i = 0; i < job.preprocessorFlags.size(); ++i) {
    StringRef flag = job.preprocessorFlags[i], option = flag.take_front(2);
    if (option != "-D" && option != "-U")
      continue;
    StringRef definition =
        flag.size() > 2 ? flag.drop_front(2) : StringRef(job.preprocessorFlags[++i]);
    auto [head, value] = definition.split('=');
    raw_string_ostream macros(configuresHeaders(head) ? early : late);
    macros << "#undef " << head.split('(').first << "\n";
    if (option == "-D")
      macros << "#define " << head << " "
             << (definition.contains('=') ? value.split('\n').first : "1") << "\n";
  }
  out << "// Translated from CUDA by cucc.\n" << early;
  if (job.perThreadDefaultStream)
    out << "#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1\n";
  if (!job.device.contractMultiplyAdd)
    out << "#define CUCC_NO_FMAD\n";
  out << "#define CUCC_ARCHITECTURE " << job.device.architecture << "\n#include <cucc/source.h>\n"
      << late;
}

} // namespace

Expected<std::string> writeSource(const Job &job, const Text &host, const Text &device) {
  if (job.device.fastMath || job.device.flushDenormals)
    return createStringError("-ftz=true and --use_fast_math cannot be translated to C++");
  Expected<std::string> program = Merger(host, device).run();
  if (!program)
    return program;
  std::string output;
  raw_string_ostream out(output);
  writePreamble(out, job);
  out << *program;
  if (!device.registrations.empty())
    out << "\n" << join(device.registrations, "\n") << "\n";
  return output;
}

} // namespace cucc::cudafe::source
