file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_api OBJECT ${sources})
target_include_directories(dnaperiod_api PRIVATE include)
target_compile_definitions(dnaperiod_api PRIVATE DNAPERIOD_VERSION="${PROJECT_VERSION}")
target_link_libraries(dnaperiod_api PRIVATE dnaperiod_core)

# The libraries link the archives as bare files, so that a call of htslib or fmt from here fails to link.
set(layers dnaperiod_core dnaperiod_cuda)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
set(system_libraries ${HWY_LDFLAGS} ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES} pthread)
list(REMOVE_ITEM system_libraries c gcc gcc_s)
if(DNAPERIOD_WITH_CUDA)
  list(APPEND archives $<TARGET_FILE:CUDA::cudart_static>)
  list(APPEND system_libraries dl rt)
endif()
set(archives -Wl,--start-group ${archives} -Wl,--end-group)

add_library(dnaperiod_shared SHARED $<TARGET_OBJECTS:dnaperiod_api>)
add_dependencies(dnaperiod_shared ${layers})
target_link_libraries(dnaperiod_shared PRIVATE ${archives} ${system_libraries})
if(NOT DNAPERIOD_SANITIZE)
  target_link_options(dnaperiod_shared PRIVATE LINKER:--no-undefined)
endif()
# It stays loaded after dlclose(), because threads keep buffers that its code frees.
target_link_options(dnaperiod_shared PRIVATE
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" "LINKER:-z,nodelete")
set_target_properties(dnaperiod_shared PROPERTIES EXPORT_NAME dnaperiod VERSION ${PROJECT_VERSION} SOVERSION 0
                                                  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# The static library is one object: the API, and what it needs of the layers below and of CUDA's runtime. Only the
# API's symbols stay global, so that it can stand beside a caller's own copy of that runtime or of a template.
add_custom_command(
  OUTPUT dnaperiod.o
  COMMAND ${CMAKE_CXX_COMPILER} -r -nostdlib -Wl,--force-group-allocation -o joined.o
          $<TARGET_OBJECTS:dnaperiod_api> ${archives}
  # GCC's "unique" symbols can be made local only by way of weak.
  COMMAND ${CMAKE_NM} --defined-only --extern-only --format=just-symbols joined.o > defined.txt
  COMMAND ${CMAKE_OBJCOPY} --weaken-symbols=defined.txt joined.o weak.o
  COMMAND ${CMAKE_OBJCOPY} --wildcard -G "dnaperiod_*" -G GetTopPeriods_cuda -G has_actual_gpu weak.o dnaperiod.o
  DEPENDS dnaperiod_api $<TARGET_OBJECTS:dnaperiod_api> ${layers}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(dnaperiod_static STATIC dnaperiod.o)
target_link_libraries(dnaperiod_static INTERFACE ${system_libraries})
set_target_properties(dnaperiod_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C
                                                  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

foreach(library dnaperiod_shared dnaperiod_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME dnaperiod)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endforeach()

# This puts the example among the compile commands, where clang-tidy and editors look for it.
add_library(example_client OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/periods.c)
target_include_directories(example_client PRIVATE include)
set_target_properties(example_client PROPERTIES C_STANDARD 99)
