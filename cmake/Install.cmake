# What `cmake --install` puts under the prefix. Nothing in it names the prefix, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(generated ${PROJECT_BINARY_DIR}/packaging)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
add_dependencies(product dnaperiod_static)

install(TARGETS dnaperiod)
install(TARGETS dnaperiod_shared dnaperiod_static EXPORT dnaperiod INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES src/capi/include/dnaperiod.h TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs/ examples TYPE DOC PATTERN __pycache__ EXCLUDE)

# The CMake package.
install(EXPORT dnaperiod NAMESPACE dnaperiod:: FILE dnaperiodConfig.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/dnaperiod)
write_basic_package_version_file(${generated}/dnaperiodConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/dnaperiodConfigVersion.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/dnaperiod)

# The pkg-config file.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
get_target_property(pc_private dnaperiod_static INTERFACE_LINK_LIBRARIES)
list(TRANSFORM pc_private PREPEND -l REGEX "^[^-/]")
list(JOIN pc_private " " pc_private)
configure_file(${packaging}/dnaperiod.pc.in ${generated}/dnaperiod.pc @ONLY)
install(FILES ${generated}/dnaperiod.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The man page and the completion, which come from running the program.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT ${generated}/dnaperiod.1.gz ${generated}/dnaperiod.bash
    COMMAND ${packaging}/from-help.sh $<TARGET_FILE:dnaperiod> ${generated}
    DEPENDS dnaperiod ${packaging}/from-help.sh ${packaging}/man.awk ${packaging}/completion.awk
            ${packaging}/completion.bash
    VERBATIM)
  add_custom_target(manual ALL DEPENDS ${generated}/dnaperiod.1.gz)
  add_dependencies(product manual)
  install(FILES ${generated}/dnaperiod.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${generated}/dnaperiod.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
          RENAME dnaperiod)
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
