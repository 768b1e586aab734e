# The recorder, which links libc alone.
strandprof_sources(recorder_sources format record)
add_library(strandprof_recorder SHARED ${recorder_sources})
strandprof_recording_side(strandprof_recorder)
set_target_properties(strandprof_recorder PROPERTIES OUTPUT_NAME strandprof SOVERSION 0
                      LIBRARY_OUTPUT_DIRECTORY "${STRANDPROF_LIB_DIR}")
install(TARGETS strandprof_recorder)

if(NOT STRANDPROF_COMMAND)
  add_subdirectory(record)
  return()
endif()

# The reading side.
find_package(PkgConfig REQUIRED)
strandprof_sources(reading_sources base format model load analyze render launch)
add_library(strandprof_reading STATIC ${reading_sources})
strandprof_reading_side(strandprof_reading)
target_link_libraries(strandprof_reading PUBLIC m -pthread)

# A layer's own CMakeLists.txt adds the libraries and targets that it needs.
strandprof_add_folders()
