find_package(benchmark REQUIRED)

add_executable(bench_generate generate.cpp)
target_link_libraries(bench_generate PRIVATE dnaperiod_engine dnaperiod_io)

file(GLOB sources CONFIGURE_DEPENDS kernels/*.cpp)
if(NOT DNAPERIOD_WITH_CUDA)
  list(FILTER sources EXCLUDE REGEX "cuda[^/]*$")
endif()
add_executable(bench_kernels ${sources})
target_link_libraries(bench_kernels PRIVATE dnaperiod_engine benchmark::benchmark_main
                                            $<TARGET_NAME_IF_EXISTS:dnaperiod_profile>
                                            $<TARGET_NAME_IF_EXISTS:dnaperiod_series>)

add_executable(bench_library library.cpp)
target_link_libraries(bench_library PRIVATE benchmark::benchmark ${CMAKE_DL_LIBS})

add_custom_target(benchmarks)
add_dependencies(benchmarks bench_generate bench_kernels bench_library)
