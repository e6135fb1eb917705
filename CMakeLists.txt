cmake_minimum_required(VERSION 3.22)
project(dnaperiod VERSION 0.1.0 DESCRIPTION "Finds the periods of DNA" LANGUAGES C CXX)

option(DNAPERIOD_CUDA "Build the CUDA back end if nvcc is found" ON)
option(DNAPERIOD_TESTS "Build the tests" OFF)
option(DNAPERIOD_BENCH "Build the benchmarks" OFF)
option(DNAPERIOD_FUZZ "Build the fuzz targets (needs clang)" OFF)
option(DNAPERIOD_WERROR "Treat compiler warnings as errors" OFF)
set(DNAPERIOD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

include(cmake/Settings.cmake)
include(cmake/Cuda.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
pkg_check_modules(HWY REQUIRED IMPORTED_TARGET libhwy>=1.0.0)

add_subdirectory(cuda)
add_subdirectory(src)

# What users run and link.
add_custom_target(product)
add_dependencies(product dnaperiod dnaperiod_shared)
include(cmake/Install.cmake OPTIONAL)

if(DNAPERIOD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(DNAPERIOD_BENCH)
  add_subdirectory(bench)
endif()
if(DNAPERIOD_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
