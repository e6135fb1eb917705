file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_profile STATIC ${sources})
target_link_libraries(dnaperiod_profile PUBLIC dnaperiod_engine)
