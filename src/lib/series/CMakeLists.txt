file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_series STATIC ${sources})
target_link_libraries(dnaperiod_series PUBLIC dnaperiod_profile)
