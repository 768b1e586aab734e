# The Debian package. scripts/package makes it, and the tarball.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The strandprof authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Records the task graph of an unmodified OpenMP, oneTBB, Taskflow, threaded,
MPI or Java program, and reports its work and span, its predicted speed-up
and what to fix first.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)

# The JVM agent carries ASM's classes, whose licence asks for its notice in a binary package.
install(FILES /usr/share/doc/libasm-java/copyright TYPE DOC RENAME ASM-LICENSE OPTIONAL)
