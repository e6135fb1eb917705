# Each library needs its own copy of this.
add_library(dnaperiod_tables STATIC table.cpp)
target_include_directories(dnaperiod_tables PUBLIC include)
target_link_libraries(dnaperiod_tables PUBLIC dnaperiod_core)

# add_c_library(NAME FILE_NAME FOLDER SYSTEM_LIBRARY...) makes NAME_shared and NAME_static of that folder's sources.
function(add_c_library name file_name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/table.cpp$")
  add_library(${name}_api OBJECT ${sources})
  target_compile_definitions(${name}_api PRIVATE DNAPERIOD_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${name}_api PUBLIC dnaperiod_tables)

  # The libraries link the archives as bare files, so that a call of any other library fails to link.
  set(layers dnaperiod_tables dnaperiod_core dnaperiod_cuda)
  list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
  set(system_libraries ${ARGN} ${HWY_LDFLAGS} ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES} pthread)
  list(REMOVE_ITEM system_libraries c gcc gcc_s)
  if(DNAPERIOD_WITH_CUDA)
    list(APPEND archives $<TARGET_FILE:CUDA::cudart_static>)
    list(APPEND system_libraries dl rt)
  endif()
  set(archives -Wl,--start-group ${archives} -Wl,--end-group)

  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/exports.map)
  add_library(${name}_shared SHARED $<TARGET_OBJECTS:${name}_api>)
  add_dependencies(${name}_shared ${layers})
  target_link_libraries(${name}_shared PRIVATE ${archives} ${system_libraries})
  if(NOT DNAPERIOD_SANITIZE)
    target_link_options(${name}_shared PRIVATE LINKER:--no-undefined)
  endif()
  # It stays loaded after dlclose(), because threads keep buffers that its code frees.
  target_link_options(${name}_shared PRIVATE "LINKER:--version-script=${exports}" "LINKER:-z,nodelete")
  set_target_properties(${name}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports})

  # The static library is one object: the API, and what it needs of the layers below and of CUDA's runtime. Only the
  # API's symbols stay global, so that it can stand beside a caller's own copy of that runtime or of a template.
  add_custom_command(
    OUTPUT ${name}.o
    COMMAND ${CMAKE_CXX_COMPILER} -r -nostdlib -Wl,--force-group-allocation -o ${name}_joined.o
            $<TARGET_OBJECTS:${name}_api> ${archives}
    # GCC's "unique" symbols can be made local only by way of weak.
    COMMAND ${CMAKE_NM} --defined-only --extern-only --format=just-symbols ${name}_joined.o > ${name}_defined.txt
    COMMAND ${CMAKE_OBJCOPY} --weaken-symbols=${name}_defined.txt ${name}_joined.o ${name}_weak.o
    COMMAND ${CMAKE_OBJCOPY} --wildcard -G "dnaperiod_*" -G GetTopPeriods_cuda -G has_actual_gpu ${name}_weak.o ${name}.o
    DEPENDS ${name}_api $<TARGET_OBJECTS:${name}_api> ${layers}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(${name}_static STATIC ${name}.o)
  target_link_libraries(${name}_static INTERFACE ${system_libraries})
  set_target_properties(${name}_static PROPERTIES LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

  foreach(library ${name}_shared ${name}_static)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME ${file_name})
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endforeach()
endfunction()

add_c_library(dnaperiod dnaperiod .)
set_target_properties(dnaperiod_shared PROPERTIES EXPORT_NAME dnaperiod)
set_target_properties(dnaperiod_static PROPERTIES EXPORT_NAME static)

add_c_library(dnaperiod_io dnaperiod-io io ${HTSLIB_LDFLAGS} ${ISAL_LDFLAGS} ${DEFLATE_LDFLAGS})
set_target_properties(dnaperiod_io_shared PROPERTIES EXPORT_NAME io)
set_target_properties(dnaperiod_io_static PROPERTIES EXPORT_NAME io_static)
target_link_libraries(dnaperiod_io_shared INTERFACE dnaperiod_shared)
get_target_property(io_system_libraries dnaperiod_io_static INTERFACE_LINK_LIBRARIES)
set_target_properties(dnaperiod_io_static PROPERTIES INTERFACE_LINK_LIBRARIES "dnaperiod_static;${io_system_libraries}")

# This puts the examples among the compile commands, where clang-tidy and editors look for them.
add_library(example_clients OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/periods.c ${PROJECT_SOURCE_DIR}/examples/arrays.c)
target_include_directories(example_clients PRIVATE include)
set_target_properties(example_clients PROPERTIES C_STANDARD 99)
