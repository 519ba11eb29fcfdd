# Writes OUTPUT, which is cudaTypedefs.h, from the rows of the driver API in SOURCES.

set(text [[
// The types of the pointers that cuGetProcAddress returns. Generated from the runtime's tables.
#ifndef CUDATYPEDEFS_H
#define CUDATYPEDEFS_H

#include "cucc/driver/older_signatures.h"
#include "cuda.h"
#include "cudaProfiler.h"

]])
set(row "\nCUCC_[A-Z_]+\\((cuda[A-Za-z0-9]+,[ \n]+)?(cu[A-Za-z0-9_]+),[ \n]+(pt..)?[, \n]*([0-9]+)")
foreach(source IN LISTS SOURCES)
  file(READ ${source} code)
  # The rows that one macro makes for both forms of a transfer.
  string(REGEX REPLACE "\nCUCC_DRIVER_PAIR\\(([A-Za-z0-9]+), ([0-9]+)"
    "\nCUCC_DRIVER_SYNC(\\1, \\2\nCUCC_DRIVER(\\1Async, ptsz, \\2" code "${code}")
  string(REGEX REPLACE "\nCUCC_DRIVER_SYNC\\(([A-Za-z0-9]+)," "\nCUCC_DRIVER_SYNC(\\1, ptds," code "${code}")
  string(REGEX MATCHALL "${row}" rows "${code}")
  foreach(found IN LISTS rows)
    string(REGEX MATCH "${row}" found "${found}")
    set(function ${CMAKE_MATCH_2})
    set(twin "${CMAKE_MATCH_3}")
    set(version ${CMAKE_MATCH_4})
    string(REGEX REPLACE "_v[0-9]$" "" name ${function})
    set(types PFN_${name}_v${version})
    if(twin AND version LESS 7000)
      list(APPEND types PFN_${name}_v7000_${twin})
    elseif(twin)
      list(APPEND types PFN_${name}_v${version}_${twin})
    endif()
    # Before CUDA 13, the newest also had a name without a version.
    if(name STREQUAL function)
      list(APPEND types PFN_${name})
    endif()
    foreach(type IN LISTS types)
      if(NOT DEFINED ${type})
        set(${type} ON)
        string(APPEND text "typedef __typeof__(&${function}) ${type};\n")
      endif()
    endforeach()
  endforeach()
endforeach()
file(WRITE ${OUTPUT} "${text}\n#endif\n")
