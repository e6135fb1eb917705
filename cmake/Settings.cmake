# Compiler settings that every target shares.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# With paths taken from the source folder, a second checkout finds the objects of the first.
find_program(CCACHE ccache)
if(CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

# A fused multiply-add rounds differently, and the tables must be the same bytes on every machine.
set(cxx_flags -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  list(APPEND cxx_flags -Wno-restrict)  # GCC 12 warns falsely about "text" + std::string
endif()
if(DNAPERIOD_WERROR)
  list(APPEND cxx_flags -Werror)
endif()
if(DNAPERIOD_SANITIZE)
  list(APPEND cxx_flags -fsanitize=${DNAPERIOD_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1)
  add_link_options(-fsanitize=${DNAPERIOD_SANITIZE})
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxx_flags}>")

# The kernels need only plain logic on vectors of a known width, so Highway's finer targets would add nothing. They
# are named by their bits, since each release has more: those past AVX3, SSSE3 and SSE2, and those past NEON.
set(unused_targets "(HWY_AVX3-1)|HWY_SSSE3|(HWY_SSSE3<<2)|(HWY_NEON-(HWY_SSSE3<<3))|HWY_RVV")
# Without the second, Highway leaves out its scalar target where every processor has vectors.
add_compile_definitions("$<$<COMPILE_LANGUAGE:CXX>:HWY_DISABLED_TARGETS=(${unused_targets})>" HWY_COMPILE_ALL_ATTAINABLE)
