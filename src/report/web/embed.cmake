# Puts the report's style and scripts into its page, and the page into the library as report_template().

function(read_report_files variable)
  set(text "")
  foreach(name IN LISTS ARGN)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} part)
    string(APPEND text "${part}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${name})
  endforeach()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_report_files(STYLE report.css)
read_report_files(SCRIPTS text.js chart.js curves.js maps.js table.js report.js)
read_report_files(PAGE report.html)
string(CONFIGURE "${PAGE}" PAGE @ONLY)

file(CONFIGURE OUTPUT report_template.cpp @ONLY CONTENT [[
#include "report/report_page.hpp"

std::string_view dnaperiod::report_template() { return R"page(@PAGE@)page"; }
]])
target_sources(dnaperiod_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/report_template.cpp)
