pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET GLOBAL libdw libelf)
find_library(LIBIBERTY iberty REQUIRED)
target_link_libraries(strandprof_reading PUBLIC PkgConfig::LIBDW "${LIBIBERTY}")

pkg_check_modules(UNPACKERS REQUIRED IMPORTED_TARGET GLOBAL zlib libzstd)
pkg_check_modules(SIMDJSON REQUIRED IMPORTED_TARGET GLOBAL simdjson)

# The one C++ file is a library of its own, so that all else compiles and links as C.
enable_language(CXX)
add_library(strandprof_json STATIC import/json/parser.cpp)
strandprof_configure(strandprof_json address,undefined)
target_compile_features(strandprof_json PRIVATE cxx_std_17)
target_compile_options(strandprof_json PRIVATE -fno-exceptions -g1)
target_link_libraries(strandprof_json PRIVATE PkgConfig::SIMDJSON stdc++)
target_link_libraries(strandprof_reading PUBLIC PkgConfig::UNPACKERS strandprof_json)

find_library(LIBCSV csv REQUIRED)
target_link_libraries(strandprof_reading PUBLIC "${LIBCSV}")
