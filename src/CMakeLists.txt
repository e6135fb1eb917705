pkg_check_modules(HTSLIB REQUIRED IMPORTED_TARGET htslib>=1.13)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal>=2.30)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)

# One archive holds every folder but the two front ends, so a new feature needs no line here. Each program takes
# from it only what it calls. tests/docs/test_architecture.py checks which folder includes which.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/src/(capi|capi/io|cli)/[^/]*$")
add_library(dnaperiod_core STATIC ${sources})
target_include_directories(dnaperiod_core PUBLIC .)
target_link_libraries(dnaperiod_core PUBLIC dnaperiod_cuda PkgConfig::HWY PkgConfig::HTSLIB PkgConfig::ISAL
                                            PkgConfig::DEFLATE Threads::Threads)
# libdnaperiod may need no library but Highway.
target_link_libraries(dnaperiod_core PUBLIC fmt::fmt-header-only)
include(report/web/embed.cmake)

add_subdirectory(capi)
add_subdirectory(cli)
