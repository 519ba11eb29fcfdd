# RunSteps.cpp is compiled once for each instruction set, and defines a function with that suffix.
function(cucc_add_matrix_steps suffix)
  add_library(cucc-matrix-${suffix} OBJECT RunSteps.cpp)
  target_compile_definitions(cucc-matrix-${suffix} PRIVATE
    CUCC_RUN_STEPS=__cucc_run_matrix_steps_in_gang_${suffix})
  # Vectors wider than a register never cross an interface, so their ABI does not matter.
  target_compile_options(cucc-matrix-${suffix} PRIVATE -O2 -ffp-contract=fast -Wno-psabi ${ARGN})
  target_link_libraries(cucc-runtime PRIVATE cucc-matrix-${suffix})
endfunction()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  cucc_add_matrix_steps(avx2 -march=x86-64-v3)
  cucc_add_matrix_steps(avx512 -march=x86-64-v4 -mprefer-vector-width=512)
  cucc_add_matrix_steps(avx512vnni -march=x86-64-v4 -mprefer-vector-width=512 -mavx512vnni)
else()
  cucc_add_matrix_steps(portable)
endif()
