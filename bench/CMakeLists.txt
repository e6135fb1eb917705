find_package(benchmark REQUIRED)

add_executable(bench_generate generate.cpp)
target_link_libraries(bench_generate PRIVATE dnaperiod_core)

file(GLOB sources CONFIGURE_DEPENDS */*kernels.cpp)
if(NOT DNAPERIOD_WITH_CUDA)
  list(FILTER sources EXCLUDE REGEX "cuda[^/]*$")
endif()
add_executable(bench_kernels ${sources})
target_link_libraries(bench_kernels PRIVATE dnaperiod_core benchmark::benchmark_main
                                            $<TARGET_NAME_IF_EXISTS:CUDA::cudart_static>)

add_executable(bench_library capi/library.cpp)
target_link_libraries(bench_library PRIVATE benchmark::benchmark ${CMAKE_DL_LIBS})

add_custom_target(benchmarks)
add_dependencies(benchmarks bench_generate bench_kernels bench_library)
