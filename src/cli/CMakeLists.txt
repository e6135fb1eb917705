find_package(CLI11 2 REQUIRED)
find_package(spdlog REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(dnaperiod ${sources})
target_compile_definitions(dnaperiod PRIVATE DNAPERIOD_VERSION="${PROJECT_VERSION}")
target_link_libraries(dnaperiod PRIVATE dnaperiod_engine dnaperiod_io CLI11::CLI11 spdlog::spdlog)
foreach(feature arrays profile series spectrum report)
  target_link_libraries(dnaperiod PRIVATE $<TARGET_NAME_IF_EXISTS:dnaperiod_${feature}>)
endforeach()
# Parsing a command line takes no time at any level, and compiling CLI11 does.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)
