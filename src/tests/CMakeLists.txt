find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_support INTERFACE)
target_link_libraries(test_support INTERFACE dnaperiod_core GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support INTERFACE DNAPERIOD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One test program for each folder here: FOLDER_tests, linked to the libraries that follow its name.
function(add_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
  # Tests spend their time in the product, and compile in half the time at this level.
  target_compile_options(${folder}_tests PRIVATE -O1)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

add_test_folder(core)
add_test_folder(calling dnaperiod_cpu)
add_test_folder(io dnaperiod_io)
add_test_folder(kernels dnaperiod_cpu dnaperiod_cuda)
add_test_folder(engine dnaperiod_engine)
add_test_folder(api dnaperiod_shared dnaperiod_cuda)
foreach(feature arrays profile series spectrum report)
  add_test_folder(${feature} dnaperiod_engine dnaperiod_io $<TARGET_NAME_IF_EXISTS:dnaperiod_${feature}>)
endforeach()

# The program as users run it: one pytest file is one test here.
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
file(GLOB files CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME cli.${name} COMMAND ${PYTEST} -q -rs ${file})
  set_tests_properties(cli.${name} PROPERTIES
                       ENVIRONMENT "DNAPERIOD=$<TARGET_FILE:dnaperiod>;DNAPERIOD_SANITIZED=${DNAPERIOD_SANITIZE}")
endforeach()
