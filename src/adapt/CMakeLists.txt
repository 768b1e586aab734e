# The library that `run` preloads. Each runtime's folder adds its sources to it.
add_library(strandprof_adapters SHARED other_runtimes.c provider.c)
strandprof_recording_side(strandprof_adapters)
target_link_libraries(strandprof_adapters PRIVATE strandprof_recorder)
set_target_properties(strandprof_adapters PROPERTIES OUTPUT_NAME strandprof-adapters
                      LIBRARY_OUTPUT_DIRECTORY "${STRANDPROF_LIB_DIR}/strandprof"
                      BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH "$ORIGIN/..")
install(TARGETS strandprof_adapters DESTINATION "${CMAKE_INSTALL_LIBDIR}/strandprof")

# These need no header of their runtimes, so every build has them.
set(always TRUE)
foreach(runtime "OpenMP (libgomp, libomp)" "threads and processes" oneTBB Taskflow)
  strandprof_optional_part("${runtime}" always "")
endforeach()

strandprof_add_folders()
