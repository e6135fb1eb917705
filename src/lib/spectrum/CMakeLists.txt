file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_spectrum STATIC ${sources})
target_link_libraries(dnaperiod_spectrum PUBLIC dnaperiod_engine)
