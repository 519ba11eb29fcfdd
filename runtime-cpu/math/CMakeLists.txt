find_library(SLEEF_LIBRARY sleef REQUIRED)

add_library(cucc-math OBJECT Library.cpp Scalar.cpp Sleef.cpp)
target_compile_options(cucc-math PRIVATE -ffp-contract=off -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(cucc-math PRIVATE -mfma)
endif()
target_link_libraries(cucc-math PUBLIC ${SLEEF_LIBRARY})
