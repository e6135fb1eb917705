file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(dnaperiod_engine STATIC ${sources})
target_link_libraries(dnaperiod_engine PUBLIC dnaperiod_cpu dnaperiod_cuda Threads::Threads)

# Each folder here is a library on top of the engine.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
