pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET GLOBAL libdw libelf)
find_library(LIBIBERTY iberty REQUIRED)
target_link_libraries(strandprof_reading PUBLIC PkgConfig::LIBDW "${LIBIBERTY}")
