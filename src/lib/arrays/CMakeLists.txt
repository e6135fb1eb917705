pkg_check_modules(EDLIB REQUIRED IMPORTED_TARGET edlib-1)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_arrays STATIC ${sources})
target_link_libraries(dnaperiod_arrays PUBLIC dnaperiod_engine PRIVATE PkgConfig::EDLIB)
