# Run by cpack on the staged tree: Debian's zsh looks in a folder of its own, and its manuals are compressed.
if(CPACK_GENERATOR STREQUAL "DEB")
    set(data ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
    file(RENAME ${data}/zsh/site-functions ${data}/zsh/vendor-completions)
    execute_process(COMMAND gzip -9n ${data}/man/man1/nimber.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
