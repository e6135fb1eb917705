# Sets DNAPERIOD_WITH_CUDA, and enables the language, if a usable nvcc is there.

set(DNAPERIOD_WITH_CUDA OFF)
if(DNAPERIOD_CUDA)
  find_package(CUDAToolkit 12 QUIET)  # the first with C++20
  if(CUDAToolkit_FOUND AND CUDAToolkit_NVCC_EXECUTABLE)
    set(DNAPERIOD_WITH_CUDA ON)
    set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "CUDA compiler")
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 89-real 90 CACHE STRING "GPUs to build for")
    set(CMAKE_CUDA_RUNTIME_LIBRARY None)  # the back end names the static one itself
    enable_language(CUDA)
    set(CMAKE_CUDA_STANDARD 20)
    # CMake knows nvcc's flag for that only from 3.25.2 on.
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  else()
    message(STATUS "No CUDA Toolkit 12 or later was found: building for the CPU alone")
  endif()
endif()
