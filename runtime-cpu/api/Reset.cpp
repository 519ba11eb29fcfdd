#include "runtime-cpu/api/Reset.h"

#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/interop/Ipc.h"
#include "runtime-cpu/interop/OpenGl.h"
#include "runtime-cpu/memory/Array.h"
#include "runtime-cpu/memory/Texture.h"
#include "runtime-cpu/module/LoadedModule.h"

namespace cucc::runtime {

static void freeObjectsOf(Context &context) {
  const auto isOwned = [&](const auto &object) { return &object.context == &context; };
  Capture::abandonAllOf(context);
  Events::removeIf(isOwned);
  Streams::removeIf(isOwned);
  LoadedModule::unloadAllOf(context);
  TextureObject::removeAllOf(context);
  // The order matters: an OpenGL image removes its own mipmap, and a mipmap removes its own arrays.
  GlResources::removeIf(isOwned);
  Mipmaps::removeIf(isOwned);
  Arrays::removeIf(isOwned);
  closeImportedMemoryOf(context);
  // This comes last, as the objects above free their own memory.
  freeAllocationsOf(context);
}

void resetContext(Context &context) {
  const std::lock_guard lock(context.activationMutex);
  if (!context.isActive())
    return;
  drainContext(context);
  context.deactivate(freeObjectsOf);
  // Managed variables outlive the contexts that the program creates.
  const bool wholeProcess = context.isPrimary && !Context::isAnyActive();
  forEachModule([&](Module &module) { module.reset(context, wholeProcess); });
  context.releaseVariableSet();
}

} // namespace cucc::runtime
