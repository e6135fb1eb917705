# Sets DNAPERIOD_WITH_CUDA, and enables the language, if a usable nvcc is there.

set(DNAPERIOD_WITH_CUDA OFF)
if(DNAPERIOD_CUDA)
  find_package(CUDAToolkit 12 QUIET)  # the first with C++20
  set(without_cuda "No CUDA Toolkit 12 or later was found")
  if(CUDAToolkit_FOUND AND CUDAToolkit_NVCC_EXECUTABLE)
    set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "CUDA compiler")
    if(NOT DEFINED CMAKE_CUDA_HOST_COMPILER AND NOT DEFINED ENV{CUDAHOSTCXX})
      set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
    endif()
    set(host_compiler ${CMAKE_CUDA_HOST_COMPILER} $ENV{CUDAHOSTCXX})
    list(GET host_compiler -1 host_compiler)
    # Each nvcc takes only some releases of the host compiler, and enable_language() would stop at another.
    set(probe ${PROJECT_BINARY_DIR}/CMakeFiles/probe.cu)
    file(WRITE ${probe} "#include <algorithm>\n__global__ void probe() {}\n")
    separate_arguments(own_flags UNIX_COMMAND "${CMAKE_CUDA_FLAGS} $ENV{CUDAFLAGS}")
    execute_process(COMMAND ${CMAKE_CUDA_COMPILER} ${own_flags} -ccbin ${host_compiler} -std=c++20 -c ${probe} -o ${probe}.o
                    RESULT_VARIABLE probe_status OUTPUT_QUIET ERROR_VARIABLE probe_errors)
    string(REGEX MATCH "[^\n]*(error|fatal)[^\n]*" probe_error "${probe_errors}")
    set(without_cuda "nvcc does not work with ${host_compiler} (${probe_error}); CUDAHOSTCXX can name another compiler")
  endif()
  if(probe_status STREQUAL 0)
    set(DNAPERIOD_WITH_CUDA ON)
    set(architectures 75-real 80-real 86-real 89-real 90)
    if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
      list(APPEND architectures 100-real 120-real)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "GPUs to build for")
    set(CMAKE_CUDA_RUNTIME_LIBRARY None)  # the back end names the static one itself
    enable_language(CUDA)
    set(CMAKE_CUDA_STANDARD 20)
    # CMake knows nvcc's flag for that only from 3.25.2 on.
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  else()
    message(NOTICE "Building for the CPU alone. ${without_cuda}.")
  endif()
endif()
