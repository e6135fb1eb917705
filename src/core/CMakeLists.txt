file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_core STATIC ${sources})
target_include_directories(dnaperiod_core PUBLIC ${PROJECT_SOURCE_DIR}/src)
