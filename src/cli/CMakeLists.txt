find_package(CLI11 2 REQUIRED)
find_package(spdlog REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(dnaperiod ${sources})
target_compile_definitions(dnaperiod PRIVATE DNAPERIOD_VERSION="${PROJECT_VERSION}")
target_link_libraries(dnaperiod PRIVATE dnaperiod_core CLI11::CLI11 spdlog::spdlog)
# Parsing a command line takes no time at any level, and compiling CLI11 does.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)
