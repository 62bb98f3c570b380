# What cmake --install and cpack deliver. Nothing installed names the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS nimber_shared nimber_static EXPORT nimber INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/nimber.h TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nimber)
write_basic_package_version_file(nimber-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT nimber NAMESPACE nimber:: FILE nimber-config.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/nimber-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/nimber.pc.in nimber.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/nimber.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md README.zh.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)

if(NOT NIMBER_CLI)
    return()
endif()

set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS nimber nimber-view)
if(NIMBER_MPI)
    install(TARGETS nimber-mpi)
endif()
install(FILES ${PROJECT_BINARY_DIR}/nimber.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/nimber.bash DESTINATION ${data}/bash-completion/completions RENAME nimber)
install(FILES ${PROJECT_BINARY_DIR}/nimber.zsh DESTINATION ${data}/zsh/site-functions RENAME _nimber)
install(FILES ${PROJECT_BINARY_DIR}/nimber.fish DESTINATION ${data}/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The nimber authors")
set(CPACK_PACKAGE_DESCRIPTION "A command line, a local web page and a C library for Nim and its kin, exact at any size.
It finds and proves the laws of rules that you type.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "z3, libcgraph6")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-wqy-microhei) # for Chinese in a PNG
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgmp-dev, libjansson-dev, libutf8proc-dev") # to link statically
include(CPack)
