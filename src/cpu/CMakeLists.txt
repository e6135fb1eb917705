file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_cpu STATIC ${sources})
target_link_libraries(dnaperiod_cpu PUBLIC dnaperiod_core PkgConfig::HWY)
