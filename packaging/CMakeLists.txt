# What is installed, and the Debian package.
include(GNUInstallDirs)

add_custom_command(OUTPUT scruple.1.gz
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man-page $<TARGET_FILE:scruple> scruple.1.gz
  DEPENDS scruple man-page scruple.1.in VERBATIM)
add_custom_target(man_page ALL DEPENDS scruple.1.gz)

# For a library, such as a newer Z3, that is not where the system looks.
set_target_properties(scruple PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS scruple)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/scruple.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES scruple.bash RENAME scruple
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ../README.md TYPE DOC)
install(FILES ../LICENSE RENAME copyright TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Scruple project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "check, simulate and compile tabular requirements")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Scruple proves requirements tables for control software complete and
consistent and their properties true, or shows a run on which they fail.
It also generates tests and C code from them.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS xdg-utils)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, gcc, spin")
set(CPACK_LATE_SONAMES ${LATE_SONAMES})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/late-depends.cmake)
include(CPack)
