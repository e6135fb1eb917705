find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_support INTERFACE)
target_link_libraries(test_support INTERFACE dnaperiod_core GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support INTERFACE DNAPERIOD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One test program for each folder here that has GoogleTest files: FOLDER_tests.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support)
  # Tests spend their time in the product, and compile in half the time at this level.
  target_compile_options(${folder}_tests PRIVATE -O1)
  if(DNAPERIOD_SANITIZE)  # UBSan's checks hide from GCC that a masked value fits
    target_compile_options(${folder}_tests PRIVATE -Wno-conversion)
  endif()
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endforeach()
target_link_libraries(capi_tests PRIVATE dnaperiod_io_shared)

# The program as users run it: one pytest file is one test here. Those that need more tools have a check of their
# own in .ci/checks.
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
list(FILTER files EXCLUDE REGEX "^workflow/|^python/|cookbook")
foreach(file IN LISTS files)
  add_test(NAME ${file} COMMAND ${PYTEST} -q -rs ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${file} PROPERTIES
                       ENVIRONMENT "DNAPERIOD=$<TARGET_FILE:dnaperiod>;DNAPERIOD_SANITIZED=${DNAPERIOD_SANITIZE}")
endforeach()
