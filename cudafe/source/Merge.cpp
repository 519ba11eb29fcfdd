// The output follows the host's text, with the host's macros. Into it go
//
//   - the device's body for each function that only the device runs, or that is the same on both;
//   - `{ if (cucc::on_device()) {...} else {...} }` for a function whose two bodies differ;
//   - the declarations that only the device pass saw.
//
// Any other difference between the passes is an error.
#include "cudafe/source/Merge.h"

#include "cudafe/source/Printer.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/StringSet.h>

using namespace llvm;

namespace cucc::cudafe::source {
namespace {

StringMap<const Unit *> unitsByPlace(const Text &text) {
  StringMap<const Unit *> units;
  for (const Unit &unit : text.units)
    units[unit.place] = &unit;
  return units;
}

const Unit &unitOf(const Text &text, unsigned piece) { return text.units[text.pieces[piece].unit]; }

class Merger {
public:
  Merger(const Text &host, const Text &device)
      : host(host), device(device), hostUnits(unitsByPlace(host)),
        deviceUnits(unitsByPlace(device)), droppedFromHost(host.pieces.size()),
        notOnlyDevices(device.pieces.size()) {}

  Expected<std::string> run() {
    if (Error error = matchEntities())
      return error;
    matchBodies();
    findResolvedGroups();
    addHost({0, unsigned(host.pieces.size() - 1)}, /*isWholeFile=*/true);
    return print(items, hostUnits);
  }

private:
  /// Drops one of two copies of a declaration, and what only device code could have used but the
  /// device pass never saw.
  Error matchEntities() {
    StringMap<std::vector<const Entity *>> onHost;
    for (const Entity &entity : host.entities)
      onHost[entity.key].push_back(&entity);
    StringSet<> onDevice;
    for (const Entity &entity : device.entities) {
      // A device function that each pass defines in its own place is the device's whole.
      if (entity.isDeviceFunction && !hostUnits.contains(unitOf(device, entity.span.last).place) &&
          none_of(onHost.lookup(entity.key),
                  [](const Entity *twin) { return !twin->isDeviceFunction; }))
        continue;
      onDevice.insert(entity.key);
      auto twins = onHost.find(entity.key);
      if (twins == onHost.end())
        continue;
      notOnlyDevices.set(entity.span.first, entity.span.last + 1);
      if (twins->second.size() == 1)
        twinStarts[twins->second[0]->span.first] = entity.span.first;
      if (none_of(twins->second, [&](const Entity *twin) { return twin->shape == entity.shape; })) {
        const Unit &unit = unitOf(device, entity.span.first);
        return createStringError(formatv("{}:{}: error: '{}' differs between host and device code, "
                                         "and so cannot be translated to C++",
                                         unit.file, unit.line, entity.name));
      }
      // A class may still have members that only the device sees.
      if (StringRef(entity.key).starts_with("type ") &&
          hostUnits.contains(unitOf(device, entity.span.first).place))
        notOnlyDevices.reset(entity.span.first, entity.span.last + 1);
    }
    for (const Entity &entity : host.entities)
      if (entity.isDeviceFunction && !onDevice.contains(entity.key) &&
          !deviceUnits.contains(unitOf(host, entity.span.last).place))
        droppedFromHost.set(entity.span.first, entity.span.last + 1);
    return Error::success();
  }

  void matchBodies() {
    StringMap<const Body *> byPlace, bySignature;
    StringSet<> hostPlaces;
    for (const Body &body : host.bodies)
      hostPlaces.insert(body.place);
    for (const Body &body : device.bodies) {
      byPlace[body.place] = &body;
      // Many lambdas have one signature, and one that only the host sees must not take another's.
      if (!hostPlaces.contains(body.place))
        bySignature[body.signature] = &body;
    }
    for (const Body &body : host.bodies) {
      const Body *twin = byPlace.lookup(body.place);
      if (!twin)
        twin = bySignature.lookup(body.signature);
      if (!twin || droppedFromHost[body.span.first])
        continue;
      notOnlyDevices.set(twin->span.first, twin->span.last + 1);
      if (twin->runsOnDevice)
        deviceBodies[body.span.first] = {&body, twin};
    }
  }

  /// A conditional is resolved if the passes disagree on it, or if it is in device code.
  void findResolvedGroups() {
    for (const Unit &unit : host.units)
      if (const Unit *twin = deviceUnits.lookup(unit.place);
          unit.kind == Unit::Conditional && (unit.mustResolve || !twin || twin->text != unit.text))
        resolvedGroups.insert(unit.group);
    for (const Unit &unit : device.units)
      if (unit.kind == Unit::Conditional && !hostUnits.contains(unit.place))
        resolvedGroups.insert(unit.group);
    for (const Body &body : device.bodies)
      for (unsigned i = body.span.first; body.runsOnDevice && i <= body.span.last; ++i)
        if (unitOf(device, i).kind == Unit::Conditional)
          resolvedGroups.insert(unitOf(device, i).group);
  }

  void add(const Text &text, unsigned piece) {
    const Unit &unit = unitOf(text, piece);
    bool isOmitted = unit.kind == Unit::Omitted ||
                     (unit.kind == Unit::Conditional && resolvedGroups.contains(unit.group)) ||
                     (unit.kind == Unit::Definition && !hostUnits.contains(unit.place));
    items.push_back({.text = &text, .piece = piece, .isOmitted = isOmitted});
  }

  void addDevice(Span span) {
    for (unsigned piece = span.first; piece <= span.last; ++piece)
      add(device, piece);
  }

  /// The device pass's copy of a piece of the host's, if it has one.
  std::optional<unsigned> twinOf(unsigned piece) const {
    const Unit &unit = unitOf(host, piece);
    const Unit *twin = deviceUnits.lookup(unit.place);
    if (!twin)
      return std::nullopt;
    unsigned offset = piece - unit.firstPiece;
    if (twin->expansionHash == unit.expansionHash && twin->pieceCount == unit.pieceCount)
      return twin->firstPiece + offset;
    // Expansions that differ still begin alike, as a kernel that a macro defines does.
    for (unsigned i = 0; i <= offset; ++i)
      if (i >= twin->pieceCount ||
          device.pieces[twin->firstPiece + i].text != host.pieces[unit.firstPiece + i].text)
        return std::nullopt;
    return twin->firstPiece + offset;
  }

  /// Adds what only the device pass saw before its own copy of the host's `piece`.
  void catchUpWithDevice(unsigned piece) {
    const Unit *twin = deviceUnits.lookup(unitOf(host, piece).place);
    for (unsigned end = twin ? twin->firstPiece : twinStarts.lookup(piece); nextDevicePiece < end;
         ++nextDevicePiece)
      if (!notOnlyDevices[nextDevicePiece] &&
          !hostUnits.contains(unitOf(device, nextDevicePiece).place))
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
      } else if (std::optional<unsigned> twin = twinOf(piece);
                 isWholeFile && twin && device.pieces[*twin].isEdited()) {
        add(device, *twin);
      } else if (!droppedFromHost[piece]) {
        add(host, piece);
      }
    }
  }

  void addBodies(const Body &onHost, const Body &onDevice) {
    if (onHost.runsOnHost &&
        (onDevice.needsOwnCopy || host.hash(onHost.span) != device.hash(onDevice.span))) {
      items.push_back({.words = " { if (cucc::on_device())"});
      addDevice(onDevice.span);
      items.push_back({.words = " else"});
      addHost(onHost.span, /*isWholeFile=*/false);
      items.push_back({.words = " }"});
      return;
    }
    addDevice(onDevice.span);
    // Later code may use the macros that the host's body defines.
    for (unsigned piece = onHost.span.first; piece <= onHost.span.last; ++piece)
      if (const Unit &unit = unitOf(host, piece);
          unit.kind == Unit::Definition && !deviceUnits.contains(unit.place))
        add(host, piece);
  }

  const Text &host, &device;
  StringMap<const Unit *> hostUnits, deviceUnits;
  BitVector droppedFromHost;
  BitVector notOnlyDevices; ///< The device's pieces of what the host's text has too.
  DenseMap<unsigned, std::pair<const Body *, const Body *>>
      deviceBodies;                        ///< By the host's first piece.
  DenseMap<unsigned, unsigned> twinStarts; ///< Of declarations, by the host's first piece.
  StringSet<> resolvedGroups;
  unsigned nextDevicePiece = 0;
  std::vector<Item> items;
};

} // namespace

Expected<std::string> merge(const Text &host, const Text &device) {
  return Merger(host, device).run();
}

} // namespace cucc::cudafe::source
