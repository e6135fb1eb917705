file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(api_sources ${CMAKE_CURRENT_SOURCE_DIR}/top_periods.cpp)
list(REMOVE_ITEM sources ${api_sources})

add_library(dnaperiod_engine STATIC ${sources})
target_link_libraries(dnaperiod_engine PUBLIC dnaperiod_cpu dnaperiod_cuda Threads::Threads)

add_library(dnaperiod_shared SHARED ${api_sources})
target_include_directories(dnaperiod_shared PUBLIC include)
target_link_libraries(dnaperiod_shared PRIVATE dnaperiod_engine)
# It stays loaded after dlclose(), because threads keep buffers that its code frees.
target_link_options(dnaperiod_shared PRIVATE
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" "LINKER:-z,nodelete")
set_target_properties(dnaperiod_shared PROPERTIES OUTPUT_NAME dnaperiod VERSION ${PROJECT_VERSION} SOVERSION 0
                                                  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
