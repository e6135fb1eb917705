# What `cmake --install` puts under the prefix. Nothing in it names the prefix, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(generated ${PROJECT_BINARY_DIR}/packaging)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
add_dependencies(product dnaperiod_static dnaperiod_io_static)

install(TARGETS dnaperiod)
install(TARGETS dnaperiod_shared dnaperiod_static dnaperiod_io_shared dnaperiod_io_static EXPORT dnaperiod
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES src/capi/include/dnaperiod.h src/capi/include/dnaperiod_io.h TYPE INCLUDE)

# The link named trf has a folder of its own, so that it never hides the real program unasked.
set(trf_folder ${CMAKE_INSTALL_LIBEXECDIR}/dnaperiod)
file(RELATIVE_PATH trf_target ${CMAKE_INSTALL_FULL_LIBEXECDIR}/dnaperiod ${CMAKE_INSTALL_FULL_BINDIR}/dnaperiod)
file(MAKE_DIRECTORY ${generated})
file(CREATE_LINK ${trf_target} ${generated}/trf SYMBOLIC)
install(FILES ${generated}/trf DESTINATION ${trf_folder})

install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs/ examples TYPE DOC PATTERN __pycache__ EXCLUDE)

# The CMake package.
install(EXPORT dnaperiod NAMESPACE dnaperiod:: FILE dnaperiodConfig.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/dnaperiod)
write_basic_package_version_file(${generated}/dnaperiodConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/dnaperiodConfigVersion.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/dnaperiod)

# The pkg-config files.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(library dnaperiod dnaperiod_io)
  get_target_property(pc_name ${library}_static OUTPUT_NAME)
  get_target_property(pc_private ${library}_static INTERFACE_LINK_LIBRARIES)
  list(REMOVE_ITEM pc_private dnaperiod_static)
  list(TRANSFORM pc_private PREPEND -l REGEX "^[^-/]")
  list(JOIN pc_private " " pc_private)
  configure_file(${packaging}/dnaperiod.pc.in ${generated}/${pc_name}.pc @ONLY)
  install(FILES ${generated}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  set(pc_requires "dnaperiod = ${PROJECT_VERSION}")
endforeach()

# The completion and the man pages, which come from running the program.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT ${generated}/dnaperiod.bash
    COMMAND ${packaging}/completion.sh $<TARGET_FILE:dnaperiod> ${generated}/dnaperiod.bash
    DEPENDS dnaperiod ${packaging}/commands.sh ${packaging}/completion.sh ${packaging}/completion.awk
            ${packaging}/completion.bash
    VERBATIM)
  add_custom_target(completion ALL DEPENDS ${generated}/dnaperiod.bash)
  add_dependencies(product completion)
  install(FILES ${generated}/dnaperiod.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
          RENAME dnaperiod)

  find_program(HELP2MAN help2man)
  if(HELP2MAN)
    add_custom_command(
      OUTPUT ${generated}/man1/dnaperiod.1.gz
      COMMAND ${packaging}/man-pages.sh ${HELP2MAN} $<TARGET_FILE:dnaperiod> ${generated}/man1
      DEPENDS dnaperiod ${packaging}/commands.sh ${packaging}/man-pages.sh
      VERBATIM)
    add_custom_target(manual ALL DEPENDS ${generated}/man1/dnaperiod.1.gz)
    add_dependencies(product manual)
    install(DIRECTORY ${generated}/man1 TYPE MAN)
  else()
    message(NOTICE "help2man was not found, so this build has no man pages")
  endif()
endif()

# The .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The dnaperiod authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "At what distance a sequence repeats itself, how strongly, and where.\nIt holds the command and the C library.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libhwy-dev)
include(CPack)
