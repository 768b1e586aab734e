# The recorder as a library for programs. Every path in the package files is relative, so that an
# installed tree can be moved.
include(CMakePackageConfigHelpers)

file(RELATIVE_PATH command_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}"
     "${CMAKE_INSTALL_FULL_BINDIR}/strandprof")
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")

target_compile_definitions(strandprof_recorder PRIVATE COMMAND_FROM_LIBDIR="${command_from_lib}")
target_include_directories(strandprof_recorder INTERFACE
                           "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
set_target_properties(strandprof_recorder PROPERTIES EXPORT_NAME strandprof)
add_library(strandprof::strandprof ALIAS strandprof_recorder)

install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" TYPE INCLUDE)
install(TARGETS strandprof_recorder EXPORT strandprof
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/strandprof")
install(EXPORT strandprof NAMESPACE strandprof:: FILE strandprofConfig.cmake
        DESTINATION "${package_dir}")
write_basic_package_version_file(strandprofConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/strandprofConfigVersion.cmake"
        DESTINATION "${package_dir}")

configure_file(strandprof.pc.in strandprof.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/strandprof.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
