file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_shared SHARED ${sources})
target_include_directories(dnaperiod_shared PUBLIC include)
target_link_libraries(dnaperiod_shared PRIVATE dnaperiod_engine)
# It stays loaded after dlclose(), because threads keep buffers that its code frees.
target_link_options(dnaperiod_shared PRIVATE
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" "LINKER:-z,nodelete")
set_target_properties(dnaperiod_shared PROPERTIES OUTPUT_NAME dnaperiod VERSION ${PROJECT_VERSION} SOVERSION 0
                                                  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
