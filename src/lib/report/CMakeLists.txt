file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_report STATIC ${sources})
target_link_libraries(dnaperiod_report PUBLIC dnaperiod_spectrum PRIVATE dnaperiod_arrays)
