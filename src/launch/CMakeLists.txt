target_compile_definitions(strandprof_reading PRIVATE
  ADAPTERS_FROM_BINDIR="${STRANDPROF_LIB_FROM_BIN}/strandprof/libstrandprof-adapters.so")

find_library(LIBPFM pfm REQUIRED)
target_link_libraries(strandprof_reading PUBLIC "${LIBPFM}")
