add_subdirectory(library)
add_subdirectory(numerics)
add_subdirectory(ptx)

# From portable IR to SIMD code: what both the compiler and the JIT need.
cucc_add_llvm_library(cucc-simd cucc-llvm-pch
  BlockOrder.cpp Imports.cpp LinearAddress.cpp Optimise.cpp Passes.cpp
  portable/CheckAlignment.cpp
  portable/BuiltinVariables.cpp portable/LayOutShared.cpp portable/MakeReducible.cpp
  portable/Parameters.cpp
  portable/Primitives.cpp portable/Reach.cpp portable/RelaxPrivateAtomics.cpp
  portable/WarpExchanges.cpp
  simd/BindMemory.cpp simd/Canonicalise.cpp simd/CheckLockStep.cpp simd/ChooseWidths.cpp
  simd/DeferAtomics.cpp simd/FixArguments.cpp simd/Form.cpp simd/GroupFields.cpp
  simd/HoistUniformControl.cpp simd/InterleaveTrips.cpp simd/LoopOverGangs.cpp simd/LowerCatchUps.cpp
  simd/MeetLanes.cpp
  simd/NarrowToGuards.cpp simd/PlaceLocals.cpp simd/PrefetchStreams.cpp simd/SeparateMemories.cpp
  simd/NamedBarriers.cpp simd/PadByteMasks.cpp simd/PrefetchGathers.cpp simd/RestoreIndices.cpp
  simd/Specialise.cpp simd/SplitAtBarriers.cpp simd/SplitInductions.cpp simd/SplitMasks.cpp
  simd/UnrollPhases.cpp simd/UnrollWalks.cpp simd/Vectorise.cpp simd/VersionWholeBlocks.cpp
  simd/analysis/Barriers.cpp simd/analysis/Caller.cpp simd/analysis/Divergence.cpp
  simd/analysis/Flow.cpp simd/analysis/Guard.cpp
  simd/analysis/RankValues.cpp simd/analysis/Shape.cpp simd/analysis/Streams.cpp
  simd/regions/LiveValues.cpp simd/regions/Schedulers.cpp
  simd/widen/Address.cpp simd/widen/Arithmetic.cpp simd/widen/Atomics.cpp simd/widen/Collectives.cpp
  simd/widen/Gang.cpp simd/widen/Memory.cpp simd/widen/Transpose.cpp simd/widen/Widen.cpp
  target/Target.cpp)

cucc_add_llvm_library(cucc-codegen cucc-llvm-pch
  DeviceCode.cpp Report.cpp coverage/CountArcs.cpp coverage/Gcov.cpp
  fibers/BindContext.cpp fibers/InsertConvergence.cpp fibers/ModuleRecord.cpp
  portable/MarkPrints.cpp portable/ProtectBroadcasts.cpp portable/WaitAnalysis.cpp
  portable/CheckPortable.cpp portable/ExposeSynchronisation.cpp portable/MarkWaits.cpp
  portable/ExpandSharedInitialisers.cpp portable/FixRounding.cpp portable/GridConstants.cpp
  portable/ChooseFlushing.cpp  portable/Retarget.cpp portable/WrapOverflow.cpp)
target_link_libraries(cucc-codegen PUBLIC cucc-library cucc-numerics cucc-ptx cucc-simd)

cucc_add_llvm_library(cucc-checks cucc-llvm-pch
  sanitizer/CheckedCode.cpp sanitizer/FollowUndefined.cpp sanitizer/InsertChecks.cpp
  sanitizer/Isolate.cpp sanitizer/Marks.cpp sanitizer/Tables.cpp)
target_link_libraries(cucc-checks PUBLIC cucc-codegen)

add_executable(cucc-opt opt/Main.cpp)
target_link_libraries(cucc-opt PRIVATE cucc-codegen LLVM)

# The program that the runtime starts to compile. Users ship it with the libraries, by this name. With
# LLVM linked in at fixed addresses, it starts with almost no relocations.
add_executable(cucc-jit
  jit/Image.cpp jit/Instance.cpp jit/Jit.cpp jit/LinkUnits.cpp jit/LinkObjects.cpp)
set_target_properties(cucc-jit PROPERTIES PREFIX lib SUFFIX .so
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
llvm_map_components_to_libnames(llvm_libraries bitreader bitwriter linker passes symbolize
  x86codegen)
target_link_libraries(cucc-jit PRIVATE cucc-jit-process cucc-checks ${llvm_libraries})
target_link_options(cucc-jit PRIVATE -no-pie -static-libstdc++
  LINKER:--gc-sections,--as-needed,--build-id=sha1)
