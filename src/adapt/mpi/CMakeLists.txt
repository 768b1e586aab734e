include("${PROJECT_SOURCE_DIR}/cmake/Mpi.cmake")
strandprof_optional_part("the adapter for Open MPI" MPI_openmpi_FOUND "libopenmpi-dev")
strandprof_optional_part("the adapter for MPICH" MPI_mpich_FOUND "libmpich-dev")

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(strandprof_adapters PRIVATE ${sources})
# An error handler may throw, and these files clean up after it.
set_source_files_properties(${sources} TARGET_DIRECTORY strandprof_adapters
                            PROPERTIES COMPILE_OPTIONS -fexceptions)

# Only abi.c sees an mpi.h, once for each MPI, and nothing links with one.
foreach(mpi IN LISTS STRANDPROF_MPIS)
  if(MPI_${mpi}_FOUND)
    add_library(strandprof_${mpi}_abi OBJECT abi/abi.c)
    strandprof_recording_side(strandprof_${mpi}_abi)
    target_include_directories(strandprof_${mpi}_abi SYSTEM PRIVATE ${MPI_${mpi}_INCLUDE_DIRS})
    target_compile_definitions(strandprof_${mpi}_abi PRIVATE DESCRIBE_ABI=${mpi}_abi)
    target_link_libraries(strandprof_adapters PRIVATE strandprof_${mpi}_abi)
    target_compile_definitions(strandprof_adapters PRIVATE ${mpi}_ABI=${mpi}_abi)
  endif()
endforeach()
