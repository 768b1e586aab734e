# The page's bytes are kept out of link-time optimisation, which does not see what assembly defines.
set(page "${PROJECT_BINARY_DIR}/web/page.html")
add_library(strandprof_page_bytes STATIC page.c)
strandprof_configure(strandprof_page_bytes address,undefined)
target_compile_definitions(strandprof_page_bytes PRIVATE PAGE_PATH="${page}")
target_compile_options(strandprof_page_bytes PRIVATE -fno-lto)
set_source_files_properties(page.c PROPERTIES OBJECT_DEPENDS "${page}")
add_dependencies(strandprof_page_bytes strandprof_page)

strandprof_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/page\\.c$")
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET GLOBAL libmicrohttpd)
target_sources(strandprof_reading PRIVATE ${sources})
target_link_libraries(strandprof_reading PUBLIC PkgConfig::MICROHTTPD strandprof_page_bytes)
