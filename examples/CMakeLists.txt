cmake_minimum_required(VERSION 3.22)
project(dnaperiod_examples LANGUAGES C)

find_package(dnaperiod 0.1 REQUIRED)

add_executable(periods periods.c)
target_link_libraries(periods PRIVATE dnaperiod::dnaperiod)

add_executable(periods_static periods.c)
target_link_libraries(periods_static PRIVATE dnaperiod::static)

add_executable(arrays arrays.c)
target_link_libraries(arrays PRIVATE dnaperiod::io)

add_executable(arrays_static arrays.c)
target_link_libraries(arrays_static PRIVATE dnaperiod::io_static)
