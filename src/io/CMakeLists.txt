pkg_check_modules(HTSLIB REQUIRED IMPORTED_TARGET htslib>=1.13)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal>=2.30)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_io STATIC ${sources})
target_link_libraries(dnaperiod_io PUBLIC dnaperiod_core PkgConfig::HTSLIB PkgConfig::ISAL PkgConfig::DEFLATE
                                          PkgConfig::HWY fmt::fmt Threads::Threads)
include(report_template.cmake)
