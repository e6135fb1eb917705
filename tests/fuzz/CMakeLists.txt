# libFuzzer targets, built with clang and DNAPERIOD_SANITIZE=address,undefined. run.sh builds and runs them.
target_compile_options(dnaperiod_core PRIVATE -fsanitize=fuzzer-no-link)

foreach(parser fasta fastq bed regions numbers track)
  add_executable(fuzz_${parser} ${parser}.cpp)
  target_compile_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${parser} PRIVATE dnaperiod_core)
endforeach()
