# Puts the style and the scripts into a page, and the page into the library as NAME_template().

function(read_page_files variable)
  set(text "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} part)
    string(APPEND text "${part}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(embed_page COMMAND)
  read_page_files(STYLE report/web/report.css)
  read_page_files(SCRIPTS report/web/text.js report/web/chart.js report/web/table.js report/web/arrays.js ${ARGN})
  read_page_files(PAGE report/web/report.html)
  string(CONFIGURE "${PAGE}" PAGE @ONLY)
  file(CONFIGURE OUTPUT ${COMMAND}_template.cpp @ONLY CONTENT [[
#include "@COMMAND@/@COMMAND@_page.hpp"

std::string_view dnaperiod::@COMMAND@::@COMMAND@_template() { return R"page(@PAGE@)page"; }
]])
  target_sources(dnaperiod_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${COMMAND}_template.cpp)
endfunction()

embed_page(report report/web/curves.js report/web/maps.js report/web/report.js)
embed_page(annotate annotate/web/genome.js annotate/web/annotate.js)
